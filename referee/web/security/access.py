"""Who gets in. Every route needs the join code unless it is listed as public."""

import hmac
from urllib.parse import urlsplit
from wsgiref.types import WSGIApplication

from flask import Flask, current_app, redirect, request, session, url_for
from werkzeug import Response

from referee.errors import RefereeError, quoted
from referee.store.files.keys import change_join_code, load_keys
from referee.web.errors import wants_json
from referee.web.host import host
from referee.web.routes import PUBLIC_VIEWS
from referee.web.security.hosts import (
    guesser_address,
    host_name,
    is_from_this_machine,
    is_known_host,
    is_same_origin,
)


def install(app: Flask) -> None:
    app.extensions["keys"] = load_keys(app.config["DATA_DIR"])
    app.secret_key = app.extensions["keys"].secret_key
    if public_url := app.config["PUBLIC_URL"]:
        app.config["TRUST_LOCAL"] = False  # a proxy on this machine makes everyone look local
        if public_url.startswith("https:"):
            app.config["SESSION_COOKIE_SECURE"] = True
            app.wsgi_app = _as_https(app.wsgi_app)  # type: ignore[assignment]
    app.before_request(_guard)


def join_code() -> str:
    return str(current_app.extensions["keys"].join_code)


def change_code() -> None:
    current_app.extensions["keys"] = change_join_code(current_app.config["DATA_DIR"])


def check_code(typed: str) -> None:
    """Refuse a wrong code, and any code from an address that has guessed too often."""
    code = "".join(typed.upper().replace("-", " ").split()).encode("utf-8", "replace")
    wrong = not hmac.compare_digest(code, join_code().encode())
    guesser = guesser_address(request, behind_proxy=bool(current_app.config["PUBLIC_URL"]))
    if not host().allows_guess(guesser, wrong):
        raise RefereeError("too_many_tries", "Too many wrong codes. Wait, then try again.")
    if wrong:
        raise RefereeError("wrong_code", "That is not the join code.")


def sign_in() -> None:
    session.permanent = True
    session["ticket"] = _ticket()


def has_joined() -> bool:
    trusted = current_app.config["TRUST_LOCAL"] and is_from_this_machine(request)
    return trusted or session.get("ticket") == _ticket()


def _ticket() -> str:
    """What a joined device's cookie holds. It changes with the code, and doesn't reveal it."""
    secret = current_app.extensions["keys"].secret_key.encode()
    return hmac.new(secret, join_code().encode(), "sha256").hexdigest()[:24]


def _as_https(inner: WSGIApplication) -> WSGIApplication:
    """Make links and redirects HTTPS, though the proxy speaks plain HTTP to the app."""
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
    if request.endpoint in PUBLIC_VIEWS or has_joined():
        return None
    if request.authorization and request.authorization.type == "bearer":
        check_code(request.authorization.token or "")
        return None
    if wants_json() or request.method not in ("GET", "HEAD"):
        raise RefereeError("not_joined", "This needs the join code.")
    return redirect(
        url_for("invite.join", next=request.script_root + request.full_path.rstrip("?"))
    )
