"""Where templates and static files are, and serving the latter under a version."""

import hashlib
import re
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, redirect, url_for
from werkzeug import Response as BaseResponse

from referee.web.security.access import public

_PACKAGE = Path(__file__).resolve().parents[1]
_ROOT = _PACKAGE / "_assets" if (_PACKAGE / "_assets").is_dir() else _PACKAGE.parent
TEMPLATES = _ROOT / "templates"
STATIC = _ROOT / "static"
# Not `mimetypes`, which on Windows may call a script plain text.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
# Indentation, and comments that have their lines to themselves.
_FOR_READERS = re.compile(rb"^[ \t]*(//.*|/\*(?s:.*?)\*/)?", re.MULTILINE)


def install(app: Flask) -> None:
    """The version is in the path, so modules that import each other by relative URL share it."""
    files = {
        path.relative_to(STATIC).as_posix(): _slimmed(path)
        for path in sorted(STATIC.rglob("*"))
        if path.suffix in _TYPES
    }
    current = hashlib.sha256(b"".join(files.values())).hexdigest()[:10]

    @app.get("/static/<version>/<path:filename>", endpoint="static")
    @public
    def static(version: str, filename: str) -> Response:
        parts = _parts(filename)
        if not all(part in files for part in parts):
            abort(404)
        body = b"".join(files[part] for part in parts)
        response = Response(body, mimetype=_TYPES[Path(filename).suffix])
        if version == current:
            response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        return response

    @app.get("/favicon.ico")
    @public
    def favicon() -> BaseResponse:
        return redirect(url_for("static", filename="icons/icon.svg"))

    @app.url_defaults
    def add_version(endpoint: str, values: dict[str, Any]) -> None:
        if endpoint == "static":
            values["version"] = current


def _slimmed(path: Path) -> bytes:
    """A script or stylesheet as a phone needs it, or any other file as it is."""
    content = path.read_bytes()
    return _FOR_READERS.sub(b"", content) if path.suffix in (".css", ".js") else content


def _parts(filename: str) -> list[str]:
    """`css/base+cards.css` is two stylesheets in one request."""
    joined = re.fullmatch(r"css/([\w+-]+)\.css", filename)
    return (
        [f"css/{name}.css" for name in dict.fromkeys(joined[1].split("+"))]
        if joined
        else [filename]
    )
