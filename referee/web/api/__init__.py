"""The JSON API under /api/v1, and its OpenAPI description."""

import json

from flask import Flask, Response, jsonify, request
from flask_smorest import Api

from referee.errors import RefereeError
from referee.web.api import matches, profiles, rulings
from referee.web.api.fields import ErrorSchema
from referee.web.security.access import public


def install(app: Flask) -> None:
    app.config.update(API_TITLE="Rummy Referee", API_VERSION="1", OPENAPI_VERSION="3.1.0")
    app.json.sort_keys = False  # type: ignore[attr-defined]
    api = Api(spec_kwargs={"security": [{"joinCode": []}]})
    api.ERROR_SCHEMA = ErrorSchema
    api.init_app(app)
    api.spec.components.security_scheme("joinCode", {"type": "http", "scheme": "bearer"})
    for area in (rulings, profiles, matches):
        api.register_blueprint(area.blueprint)
    app.before_request(_refuse_bad_json)

    @app.get("/api/v1/openapi.json")
    def openapi() -> Response:
        return jsonify(api.spec.to_dict())

    @app.get("/healthz")
    @public
    def healthz() -> Response:
        return jsonify(status="ok")


def _refuse_bad_json() -> None:
    """Stop here whatever a later step could not even store or quote."""
    if request.method not in ("POST", "PUT", "PATCH") or request.routing_exception:
        return
    if not request.is_json:
        if request.path.startswith("/api/") and request.content_length:
            raise RefereeError("bad_json", "Send a JSON body, with Content-Type: application/json.")
        return
    try:
        body = json.loads(request.get_data().decode())
        json.dumps(body, ensure_ascii=False, allow_nan=False).encode()
    except json.JSONDecodeError as error:
        raise RefereeError("bad_json", f"The body is not JSON: {error}.") from None
    except (ValueError, RecursionError):
        message = "The body must be plain JSON in UTF-8, with ordinary numbers and shallow nesting."
        raise RefereeError("bad_json", message) from None
    if not isinstance(body, dict):
        raise RefereeError("bad_json", "The body must be a JSON object.")
