"""flask-smorest's blueprint, with the types that the library doesn't declare."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from flask_smorest import Blueprint

View = TypeVar("View", bound=Callable[..., Any])


class ApiBlueprint(Protocol):
    def route(self, rule: str, **options: Any) -> Callable[[View], View]: ...
    def arguments(self, schema: Any, **options: Any) -> Callable[[View], View]: ...
    def response(
        self, status_code: int, schema: Any = None, **options: Any
    ) -> Callable[[View], View]: ...
    def doc(self, **description: Any) -> Callable[[View], View]: ...


def api_blueprint(area: str) -> ApiBlueprint:
    blueprint: ApiBlueprint = Blueprint(f"api_{area}", __name__, url_prefix=f"/api/v1/{area}")
    return blueprint
