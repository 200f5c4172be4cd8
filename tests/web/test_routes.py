"""The table of addresses, and what the first page imports."""

import subprocess
import sys

import pytest

from referee import create_app
from referee.store.database import disconnect
from referee.web import routes

FIRST_PAGE = """
import sys
from referee import create_app
page = create_app({"DATA_DIR": sys.argv[1], "TRUST_LOCAL": True}).test_client().get("/")
assert "Bob" in page.text
print(*sys.modules)
"""
NOT_NEEDED = {
    *("alembic", "apispec", "limits", "marshmallow", "openpyxl"),
    *("referee.exchange", "referee.play", "referee.rules.checks", "referee.rules.solver"),
    *("referee.services", "referee.store.side_models", "referee.web.api"),
}


@pytest.mark.history_only
def test_a_path_with_several_views_answers_each_method_with_its_own(client, match):
    path = f"/api/v1/matches/{match.id}"
    allowed = {"GET", "HEAD", "DELETE", "OPTIONS"}
    assert set(client.options(path).allow) == set(client.put(path, json={}).allow) == allowed
    assert client.head(path).status_code == 200
    assert client.get(path).json["id"] == match.id
    assert client.delete(path).status_code < 300
    assert client.get(path).status_code == 404


def test_a_view_may_have_two_paths_and_a_public_path_a_private_method(tmp_path, monkeypatch):
    added = (
        ("GET", "/one", "home.home"),
        ("POST", "/one", "home.healthz"),
        ("GET", "/two", "home.home"),
    )
    private = ("POST", routes.PUBLIC[-1][1], "home.home")
    monkeypatch.setattr(routes, "PAGES", (private, *routes.PAGES, *added))
    app = create_app({"DATA_DIR": tmp_path})
    client = app.test_client()
    assert client.post(private[1].replace("<token>", "any")).status_code == 401
    app.config["TRUST_LOCAL"] = True
    assert client.post("/one").json == {"status": "ok"}
    assert client.get("/one").mimetype == client.get("/two").mimetype == "text/html"
    disconnect(app)


@pytest.mark.history_only
def test_home_imports_only_what_it_needs(app, match):
    match.score(1, Ann=0, Bob=35, Cy=8)
    command = [sys.executable, "-c", FIRST_PAGE, app.config["DATA_DIR"]]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert NOT_NEEDED.intersection(imported) == set()
