"""Static files. Their version is in the path, so modules that import each other share it."""

import hashlib
import os
from functools import cache
from glob import glob
from pathlib import Path

from flask import Response, abort, redirect, url_for
from flask.typing import ResponseReturnValue

from referee.store.files.folder import ASSETS

# Not `mimetypes`, which on Windows may call a script plain text.
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


def static(version: str, filename: str) -> Response:
    if filename not in _files():
        abort(404)
    response = Response(_minified(filename), mimetype=TYPES[Path(filename).suffix])
    if version == static_version():
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
    return response


def favicon() -> ResponseReturnValue:
    return redirect(static_url("icons/icon.svg"))


def static_url(filename: str) -> str:
    return url_for("assets.static", version=static_version(), filename=filename)


@cache
def static_version() -> str:
    return hashlib.sha256(b"".join(_files().values())).hexdigest()[:10]


@cache
def _files() -> dict[str, bytes]:
    folder = ASSETS / "static"
    found = glob("**/*.*", root_dir=folder, recursive=True)  # noqa: PTH207 - twice as quick
    names = sorted(name.replace(os.sep, "/") for name in found if name.endswith(tuple(TYPES)))
    return {name: (folder / name).read_bytes() for name in names}


@cache
def _minified(filename: str) -> bytes:
    from rcssmin import cssmin  # not needed until the first page has been sent
    from rjsmin import jsmin

    return bytes(
        {".css": cssmin, ".js": jsmin}.get(Path(filename).suffix, bytes)(_files()[filename])
    )
