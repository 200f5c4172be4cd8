"""The app factory."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from flask import Flask
from flask_compress import Compress

from referee.store.database import connect
from referee.store.files.folder import data_folder, prepare_folder
from referee.store.migrate import migrate
from referee.web import api, assets, errors, templating
from referee.web.limits import LARGEST_REQUEST
from referee.web.pages import (
    backups,
    exports,
    history,
    home,
    imports,
    invite,
    manage,
    new_match,
    players,
    referee,
    rule_book,
    rules_editor,
    table,
    watch,
)
from referee.web.security import access, headers

PAGES = (
    home,
    new_match,
    table,
    manage,
    referee,
    rule_book,
    rules_editor,
    invite,
    watch,
    backups,
    history,
    players,
    imports,
    exports,
)
DEFAULTS: dict[str, Any] = {
    "ALLOWED_HOSTS": (),  # names besides this machine's own
    "PUBLIC_URL": None,  # where every device reaches the app, such as a proxy's address
    "HOME_URL": None,  # where phones reach it, for an invitation shown on this machine
    "BANNER": None,  # a line shown above every page
    "TRUST_LOCAL": False,  # let this machine in without the join code
    "MAX_CONTENT_LENGTH": LARGEST_REQUEST,
    "SESSION_COOKIE_NAME": "referee",
    "SESSION_COOKIE_SAMESITE": "Lax",
    "SESSION_REFRESH_EACH_REQUEST": False,
    "PERMANENT_SESSION_LIFETIME": timedelta(days=400),
    "COMPRESS_ALGORITHM": ["br", "gzip"],
    "COMPRESS_MIN_SIZE": 200,
}


def build_app(config: Mapping[str, Any]) -> Flask:
    folder = data_folder(config.get("DATA_DIR"))
    prepare_folder(folder)
    migrate(folder)
    app = Flask(
        "referee", static_folder=None, template_folder=assets.TEMPLATES, instance_path=str(folder)
    )
    app.config.update(DEFAULTS | dict(config), DATA_DIR=folder, DEBUG=False)
    connect(app, folder)
    Compress(app)
    for part in (access, headers, assets, templating, api, errors):
        part.install(app)
    for page in PAGES:
        app.register_blueprint(page.blueprint)
    return app
