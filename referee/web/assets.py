"""Where templates and static files are, and serving the latter under a version."""

import hashlib
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, redirect, url_for
from werkzeug import Response as BaseResponse

from referee.web.access import public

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


def install(app: Flask) -> None:
    """The version is in the path, so modules that import each other by relative URL share it."""
    files = {
        path.relative_to(STATIC).as_posix(): path.read_bytes()
        for path in sorted(STATIC.rglob("*"))
        if path.suffix in _TYPES
    }
    current = hashlib.sha256(b"".join(files.values())).hexdigest()[:10]

    @app.get("/static/<version>/<path:filename>", endpoint="static")
    @public
    def static(version: str, filename: str) -> Response:
        if filename not in files:
            abort(404)
        response = Response(files[filename], mimetype=_TYPES[Path(filename).suffix])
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
