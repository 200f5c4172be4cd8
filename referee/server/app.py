"""The app with a computer's own parts: threads, compression, a cache and a count of wrong codes."""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from flask import Flask
from flask_compress import Compress
from jinja2.bccache import Bucket, FileSystemBytecodeCache

from referee.store.files.folder import data_folder, prepare_folder
from referee.store.migrate import migrate
from referee.web.app import build_app

WRONG_CODES = "10 per minute; 60 per hour"
# From all addresses together, as one guesser may have many. Devices that have joined stay in.
ALL_WRONG_CODES = "600 per hour"
_QUICK = 1.5  # seconds; work that is over by then needs no progress page


class HomeServer:
    def __init__(self) -> None:
        self._guessing = threading.Lock()
        self._guesses: Any = None

    def run_job(self, work: Callable[[], None]) -> None:
        thread = threading.Thread(target=work, name="job", daemon=True)
        thread.start()
        thread.join(_QUICK)

    def allows_guess(self, guesser: str, wrong: bool) -> bool:
        from limits import parse, parse_many, storage, strategies  # slow to import

        limits = [
            (parse(ALL_WRONG_CODES), "all"),
            *((each, guesser) for each in parse_many(WRONG_CODES)),
        ]
        with self._guessing:
            self._guesses = self._guesses or strategies.MovingWindowRateLimiter(
                storage.MemoryStorage()
            )
            allowed = all(self._guesses.test(*limit) for limit in limits)
            for limit in limits if allowed and wrong else ():
                self._guesses.hit(*limit)
            return allowed


class _CompiledTemplates(FileSystemBytecodeCache):
    """Kept between starts in the temporary folder. A full disk only loses that saving."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def home_app(config: Mapping[str, Any]) -> Flask:
    folder = data_folder(config.get("DATA_DIR"))
    prepare_folder(folder)
    migrate(folder)
    compression = {"COMPRESS_ALGORITHM": ["br", "gzip"], "COMPRESS_MIN_SIZE": 200}
    app = build_app(folder, HomeServer(), compression | dict(config))
    Compress(app)
    if app.config.get("KEEP_TEMPLATES", True):
        with suppress(OSError, RuntimeError):  # there may be no private temporary folder
            app.jinja_env.bytecode_cache = _CompiledTemplates(pattern="rummy-referee-%s.cache")
    return app
