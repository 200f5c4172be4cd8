"""Runs each file of `node --test` tests for static/js/core."""

from pathlib import Path

import pytest


@pytest.mark.parametrize("name", sorted(p.name for p in Path(__file__).parent.glob("*.test.mjs")))
def test_with_node(node, name):
    node("--test", name)
