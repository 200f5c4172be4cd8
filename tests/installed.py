"""Checks the app as users install it: from a built wheel, and from a git URL.

Run with `python -m tests.installed`. It needs a package index, so it is not part of `make test`.
The git install takes the last commit.
"""

import os
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from tests.support.server import Server

CHECKOUT = Path(__file__).resolve().parents[1]
PIP = ("-m", "pip", "--quiet", "--disable-pip-version-check")


def build_wheel(folder):
    subprocess.run([sys.executable, *PIP, "wheel", "--no-deps", "-w", folder, CHECKOUT], check=True)
    (wheel,) = folder.glob("*.whl")
    tops = {name.split("/")[0].split("-")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert tops == {"referee", "rummy_referee"}, tops
    return wheel


def check(source, home):
    subprocess.run([sys.executable, "-m", "venv", home / "venv"], check=True)
    subprocess.run([home / "venv/bin/python", *PIP, "install", source], check=True)
    environment = os.environ | {"HOME": str(home), "XDG_DATA_HOME": str(home / "data")}
    with Server(None, command=[home / "venv/bin/referee"], cwd=home, env=environment) as server:
        match = server.new_match()
        server.score(match, 1, Ann=0, Bob=35, Cy=8)
        for path in ("/", "/matches/new", f"/matches/{match}", "/referee", "/history", "/rules"):
            status, page = server.request(path)
            assets = re.findall(r'"(/static/[^"]+)"', page.decode())
            assert (status, {server.request(asset)[0] for asset in assets}) == (200, {200}), path
        server.stop()
        server.start()
        assert [s["total"] for s in server.api(f"/matches/{match}")["standings"]] == [0, 8, 35]
    (database,) = home.rglob("referee.sqlite3")
    assert "venv" not in database.relative_to(home).parts, database
    print(f"Installed from {source}: it serves its pages, and a match outlives a restart.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(build_wheel(Path(scratch)), Path(scratch) / "wheel")
        check(f"git+{CHECKOUT.as_uri()}", Path(scratch) / "git")
