"""From a text file's bytes to its text."""

import codecs
import re
import unicodedata
from itertools import pairwise

from referee.exchange.spreadsheets.cells.report import Report

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# The likeliest first: it wins a tie.
_GUESSES = {
    "cp1252": "Windows-1252 (Western European)",
    "mac_roman": "Mac Roman",
    "cp1250": "Windows-1250 (Central European)",
    "cp850": "DOS 850 (Western European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp932": "Shift JIS (Japanese)",
    "cp949": "Windows-949 (Korean)",
    "gb18030": "GB 18030 (Chinese)",
}
_SAMPLE = 100_000
_WORD = re.compile(r"(?:[A-Za-z]|[^\x00-\x7f\s])+")
_ALIKE = {"HIRAGANA": "CJK", "KATAKANA": "CJK", "KATAKANA-HIRAGANA": "CJK"}


def decode(data: bytes, report: Report) -> str | None:
    """The text, or `None` if the bytes are not text."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    start = data[:2000]
    if encoding == "utf-8" and start.count(0) > len(start) / 5:
        encoding = "utf-16-be" if start[::2].count(0) > start[1::2].count(0) else "utf-16-le"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = _guess(data.removeprefix(codecs.BOM_UTF8), report) if encoding == "utf-8" else "\0"
    text = text.lstrip("\ufeff").rstrip("\x1a")
    first_line = re.split(r"[\r\n]", text[:2000].lstrip())[0]
    return None if re.search(r"[\x00-\x08]", first_line) else text


def _guess(data: bytes, report: Report) -> str:
    samples = {name: data[:_SAMPLE].decode(name, "replace") for name in _GUESSES}
    best = min(samples, key=lambda name: sum(map(_is_odd, set(_WORD.findall(samples[name])))))
    tell = report.say if best == "cp1252" else report.warn
    tell(
        f"The file does not name its encoding, so it was read as {_GUESSES[best]}. "
        "If a name looks wrong, save the file as CSV UTF-8."
    )
    return data.decode(best, "replace")


def _is_odd(word: str) -> bool:
    """Whether a word looks like the work of the wrong encoding, as `JosŽ` and `Àííà` do."""
    word = re.sub(r"’s$|(?<=s)’$|(?<=\b[ODdl])’|^“|[”…]$|^[£€]$|^[–—]+$", "", word)
    if word.isascii():
        return False
    if not word.isalpha():
        return True
    names = (unicodedata.name(letter, "?").split()[0] for letter in word)
    scripts = {_ALIKE.get(name, name) for name in names}
    return (
        len(scripts) > 1
        or "HALFWIDTH" in scripts
        or any(a.islower() and b.isupper() and not (a + b).isascii() for a, b in pairwise(word))
        or (scripts == {"LATIN"} and len(word) > 2 and not re.search("[A-Za-z]", word))
    )
