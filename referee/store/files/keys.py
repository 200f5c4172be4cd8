"""The secret key and the join code. They live beside the database, so no backup holds them."""

import json
import re
import secrets
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from referee.store.files.faults import disk_errors_explained
from referee.store.files.folder import rename_durably

_changing = threading.Lock()
KEYS_FILE = "keys.json"
# Nothing that looks or sounds like something else, and no vowels to spell words with.
_CODE_LETTERS = "234679CDFGHJKMPQRTWXY"


class Keys(NamedTuple):
    secret_key: str
    join_code: str


def load_keys(folder: Path) -> Keys:
    """The folder's keys. Missing or damaged ones are made anew, which only signs phones out."""
    with disk_errors_explained(), suppress(FileNotFoundError, ValueError, TypeError):
        keys = Keys(**json.loads((folder / KEYS_FILE).read_text("utf-8")))
        if re.fullmatch(r"\w{32,}", keys.secret_key) and re.fullmatch(
            "[A-Z0-9]{6,}", keys.join_code
        ):
            return keys
    return _saved(folder, Keys(secrets.token_hex(32), _new_code()))


def change_join_code(folder: Path) -> Keys:
    with _changing:
        return _saved(folder, load_keys(folder)._replace(join_code=_new_code()))


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(6))


def _saved(folder: Path, keys: Keys) -> Keys:
    draft = folder / f"{KEYS_FILE}.new"
    with disk_errors_explained():
        draft.touch(mode=0o600)
        draft.write_text(json.dumps(keys._asdict()), "utf-8")
        rename_durably(draft, folder / KEYS_FILE)
    return keys
