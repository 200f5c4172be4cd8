"""Who gets in. Every route needs the join code unless it is marked `public`."""

import hmac
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit
from wsgiref.types import WSGIApplication

from flask import Flask, current_app, redirect, request, session, url_for
from limits import parse, parse_many
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from werkzeug import Response

from referee.errors import RefereeError, quoted
from referee.store.files.keys import change_join_code, load_keys
from referee.web.errors import wants_json
from referee.web.security.hosts import (
    host_name,
    is_from_this_machine,
    is_known_host,
    is_same_origin,
    sender,
)

View = TypeVar("View", bound=Callable[..., Any])
WRONG_CODES = parse_many("10 per minute; 60 per hour")
# From all addresses together, as one guesser may have many. Devices that have joined stay in.
ALL_WRONG_CODES = parse("600 per hour")


class Door:
    """The join code, and each address's count of wrong guesses."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.keys = load_keys(folder)
        self._guesses = MovingWindowRateLimiter(MemoryStorage())
        self._one_at_a_time = threading.Lock()

    @property
    def ticket(self) -> str:
        """What a joined device's cookie holds. It changes with the code, and doesn't reveal it."""
        secret, code = self.keys.secret_key.encode(), self.keys.join_code.encode()
        return hmac.new(secret, code, "sha256").hexdigest()[:24]

    def check_code(self, typed: str) -> None:
        """Refuse a wrong code, and any code from an address that has guessed too often."""
        peer = sender(request, behind_proxy=bool(current_app.config["PUBLIC_URL"]))
        limits = [(ALL_WRONG_CODES, "all"), *((limit, peer) for limit in WRONG_CODES)]
        code = "".join(typed.upper().replace("-", " ").split()).encode("utf-8", "replace")
        with self._one_at_a_time:
            if not all(self._guesses.test(limit, who) for limit, who in limits):
                raise RefereeError("too_many_tries", "Too many wrong codes. Wait, then try again.")
            if not hmac.compare_digest(code, self.keys.join_code.encode()):
                for limit, who in limits:
                    self._guesses.hit(limit, who)
                raise RefereeError("wrong_code", "That is not the join code.")

    def change_code(self) -> None:
        with self._one_at_a_time:
            self.keys = change_join_code(self.folder)


def install(app: Flask) -> None:
    app.extensions["door"] = Door(app.config["DATA_DIR"])
    app.secret_key = app.extensions["door"].keys.secret_key
    if public_url := app.config["PUBLIC_URL"]:
        app.config["TRUST_LOCAL"] = False  # a proxy on this machine makes everyone look local
        if public_url.startswith("https:"):
            app.config["SESSION_COOKIE_SECURE"] = True
            app.wsgi_app = _as_https(app.wsgi_app)  # type: ignore[assignment]
    app.before_request(_guard)


def door() -> Door:
    found: Door = current_app.extensions["door"]
    return found


def public(view: View) -> View:
    """Open a view to devices that have not joined."""
    view.public = True  # type: ignore[attr-defined]
    return view


def sign_in() -> None:
    session.permanent = True
    session["ticket"] = door().ticket


def has_joined() -> bool:
    trusted = current_app.config["TRUST_LOCAL"] and is_from_this_machine(request)
    return trusted or session.get("ticket") == door().ticket


def _as_https(inner: WSGIApplication) -> WSGIApplication:
    """The proxy speaks plain HTTP to the app, but links and redirects are for its visitors."""
    return lambda environ, respond: inner(environ | {"wsgi.url_scheme": "https"}, respond)


def _guard() -> Response | None:
    config = current_app.config
    names = [*config["ALLOWED_HOSTS"], urlsplit(config["PUBLIC_URL"] or "").netloc]
    if not is_known_host(request.host, names):
        raise RefereeError(
            "unknown_host",
            f"This server doesn't answer to the name {quoted(host_name(request.host))}. "
            "Use the address that it printed, or start it with --allow-host.",
        )
    if request.method not in ("GET", "HEAD", "OPTIONS") and not is_same_origin(request):
        raise RefereeError("wrong_origin", "That came from another site, so it was refused.")
    if getattr(current_app.view_functions.get(request.endpoint or ""), "public", False):
        return None
    if has_joined():
        return None
    if request.authorization and request.authorization.type == "bearer":
        door().check_code(request.authorization.token or "")
        return None
    if wants_json() or request.method not in ("GET", "HEAD"):
        raise RefereeError("not_joined", "This needs the join code.")
    return redirect(url_for("invite.join", next=request.full_path.rstrip("?")))
