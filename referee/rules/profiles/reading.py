"""The data in a profile file, as text editors and word processors leave it."""

import re
import tomllib
from typing import Any

from referee.errors import RefereeError, quoted
from referee.rules.model.setting_kinds import bad_value
from referee.text import decode_text

LARGEST_FILE = 64 * 1024
_DEEPEST = 6
_MOST_DOTS = 250  # on a line; the parser's memory grows with the square of a dotted key
_END_OF_VALUE = r"(?=[^\S\n]*(?:[\]}\#=]|$|,[^\S\n]*(?:$|[\]\#“”„‘’\"']|\w+[^\S\n]*=)))"
_TOKEN = re.compile(
    rf"""
      (?P<right> \"\"\"[\s\S]*?\"\"\" | '''[\s\S]*?''' | \#.*
        | (?: "(?:\\.|[^"\\\n])*" | '[^'\n]*' ) (?=[^\S\n]*(?:[,.\]}}\#=]|$)) )
    | [“”„"] (?P<double>.{{0,400}}?) [“”"] {_END_OF_VALUE}
    | [‘’'] (?P<single>.{{0,400}}?) [‘’'] {_END_OF_VALUE}
    | (?P<flag> \b(?i:true|false)\b )
    | (?P<minus> [−–—] )
    | (?P<gap> [^\S\n] | [\u200b\ufeff] | ^```\w*$ )
    """,
    re.VERBOSE | re.MULTILINE,
)
_FIXES = {
    "Cannot": "This is given twice. Remove one.",
    "Duplicate": "This is given twice. Remove one.",
    "Invalid value": 'Give a number, true or false, or words in quotes, like ace = "high".',
    "Expected '='": "Write a setting as name = value, and start a remark with #.",
    "Unclosed": "A comma or a closing bracket is missing here or just before.",
    "Illegal character": "Close the quotes, on the same line.",
    "Unterminated": "Close the quotes, on the same line.",
    "Unescaped": "Write a backslash twice, or remove it.",
}
_ANY_FIX = "Write one name = value on a line, with words in quotes and numbers as plain digits."


def read_profile_file(content: bytes) -> dict[str, Any]:
    """The file's keys and values. Whether they make a profile is `load_profile`'s question."""
    if len(content) > LARGEST_FILE:
        raise too_large()
    text, encoding = decode_text(content)
    text = re.sub(r"\r+\n|\r", "\n", text)
    if not encoding or "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise bad_value(
            "That is not a plain text file. Save the rules as plain text, and try again."
        )
    try:
        data = _parse(text)
    except RecursionError:
        data = None
    if data is None or _deeper_than(data, _DEEPEST):
        raise bad_value("That file nests far deeper than rules do. Start from a downloaded file.")
    if not data:
        raise bad_value("That file has no rules in it. Start from a downloaded file.")
    return data


def too_large() -> RefereeError:
    message = f"That file is too large to be rules: the limit is {LARGEST_FILE // 1024} KB."
    return RefereeError("too_large", message)


def _parse(text: str) -> dict[str, Any] | None:
    lines = text.split("\n")
    if any(line.count(".") > _MOST_DOTS for line in lines):
        return None
    try:
        return tomllib.loads(text)
    except ValueError:
        mended = _TOKEN.sub(_mend, text)
    try:
        return tomllib.loads(mended)
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        number = int(place[1]) if place else text.rstrip().count("\n") + 1
        fix = next((fix for start, fix in _FIXES.items() if str(error).startswith(start)), _ANY_FIX)
        shown = quoted(lines[number - 1].strip(), 60)
        raise bad_value(f"Line {number}, {shown}: {fix}", line=number) from None


def _mend(token: re.Match[str]) -> str:
    """Undo what a word processor does to quotes, capitals, dashes and spaces.

    The code fence around rules copied from a message counts as a gap.
    """
    if token.lastgroup in ("double", "single"):
        return '"' + re.sub(r'(?<!\\)"', r'\\"', token[token.lastgroup]) + '"'
    mended = {"flag": token[0].lower(), "minus": "-", "gap": " "}
    return mended.get(token.lastgroup or "", token[0])


def _deeper_than(value: Any, depth: int) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return depth < 0 or any(_deeper_than(item, depth - 1) for item in inner)
