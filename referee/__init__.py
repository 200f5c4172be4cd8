"""Rummy Referee: a score keeper and referee for Contract Rummy games."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app"]


def create_app(config: Mapping[str, Any] | None = None) -> "Flask":
    """The WSGI application, with its data folder prepared. `docs/api.md` lists the settings."""
    # Imported here so that `referee.rules` loads without Flask or the database.
    from referee.server.app import home_app

    return home_app(config or {})
