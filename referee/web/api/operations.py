"""Marking a view with what it takes and gives, which the API's description is made from."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import Response, jsonify, request

from referee.errors import RefereeError


def operation(
    gives: Any = None, takes: Any = None, status: int = 200, query: Any = None
) -> Callable[[Callable[..., Any]], Any]:
    """`gives` is the schema of the answer; `takes` and `query` are those of the request."""

    def mark(view: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(view)
        def answer(**arguments: Any) -> tuple[Response, int]:
            return jsonify(view(**arguments)), status

        vars(answer)["operation"] = dict(gives=gives, takes=takes, status=status, query=query)  # noqa: C408
        return answer

    return mark


def body() -> Any:
    if (sent := request.get_json(silent=True)) is None:
        raise RefereeError("bad_json", "Send a JSON body, with Content-Type: application/json.")
    return sent
