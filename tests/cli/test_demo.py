import os
import sys

from referee.services.demo import MATCHES
from tests.support.server import Server


def test_the_demo_is_labelled_filled_and_thrown_away(tmp_path):
    command = (sys.executable, "-m", "referee", "demo")
    with Server(None, command=command, env=os.environ | {"TMPDIR": str(tmp_path)}) as server:
        statuses = [match["status"] for match in server.api("/matches")["matches"]]
        assert statuses == ["playing"] + ["finished"] * MATCHES
        assert b"Demo: a made-up family" in server.request("/history")[1]
        assert str(tmp_path) in server.output
    assert list(tmp_path.iterdir()) == []
