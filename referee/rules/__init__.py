"""Cards, profiles and the rulings. `public.py` names what programs may import from here."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from referee.rules.public import *  # noqa: F403


def __getattr__(name: str) -> Any:
    """Loaded on first use, so that a page which rules on nothing does not load the solver."""
    return getattr(import_module("referee.rules.public"), name)


def __dir__() -> list[str]:
    return list(__getattr__("__all__"))
