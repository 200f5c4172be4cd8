"""Letting other devices in: the invitation, joining, the join code and watch-only links."""

import re

import segno
from flask import current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from referee.errors import RefereeError
from referee.services.matches import set_watched
from referee.store.matches import find_row
from referee.web.errors import status_of
from referee.web.security.access import change_code, check_code, has_joined, join_code, sign_in
from referee.web.security.hosts import host_name, is_loopback

_OWN_PATH = re.compile(r"/(?!/)[\w/.?=&%+-]*", re.ASCII)


def join() -> ResponseReturnValue:
    """The QR code arrives as a GET with the code in it."""
    wanted = request.values.get("next", "")
    onward = wanted if _OWN_PATH.fullmatch(wanted) else url_for("home.home")
    code = request.values.get("code")
    if not has_joined():
        if code is None:
            return render_template("invite/join.html", next=onward)
        try:
            check_code(code)
        except RefereeError as error:
            page = render_template("invite/join.html", next=onward, code=code, error=error)
            return page, status_of(error)
        sign_in()
    return redirect(onward, 303)


def invite(match_id: str | None = None) -> str:
    match = find_row(match_id) if match_id else None
    address, code = _address(), join_code()
    onward = url_for("table.table", match_id=match.id, who=1) if match else None
    watch = None
    if match and match.watch_token:
        watch = address + url_for("watch.watch", token=match.watch_token)
    return render_template(
        "invite/invite.html",
        match=match,
        address=address + request.script_root,
        reachable=not is_loopback(host_name(address.partition("//")[2])),
        code=code,
        link=address + url_for(".join", code=code, next=onward),
        watch=watch,
        qr=_qr,
    )


def new_code() -> ResponseReturnValue:
    change_code()
    sign_in()
    flash("The join code has changed. Every other device must join again.")
    return redirect(url_for(".invite", match_id=request.form.get("match") or None), 303)


def watch_link(match_id: str) -> ResponseReturnValue:
    set_watched(match_id, "revoke" not in request.form)
    return redirect(url_for(".invite", match_id=match_id, _anchor="watch"), 303)


def _address() -> str:
    """Where another device finds the app. This browser's address will do, unless it is local."""
    config = current_app.config
    home = config["HOME_URL"] if is_loopback(host_name(request.host)) else None
    address: str = config["PUBLIC_URL"] or home or request.host_url
    return "/".join(address.split("/")[:3])  # a link brings any path with it


def _qr(link: str) -> Markup:
    code = segno.make(link, micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", border=3, svgclass=None))
