import json
import re
import signal
import socket
from contextlib import ExitStack, closing, nullcontext
from http.client import HTTPConnection
from types import SimpleNamespace
from unittest.mock import Mock

import click
import pytest
import segno

from referee.cli import serve
from referee.cli.qr_code import terminal_code
from referee.server import network
from referee.server import serving as web_server
from referee.store.files.backups import list_backups
from referee.store.files.folder import DATABASE_FILE
from referee.web.host import LARGEST_UPLOAD
from tests.support.data import database_files, run, sql
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as server:
        yield server


def refusal(data, *flags):
    result = run("serve", "--host", "127.0.0.1", "--no-browser", "--data", data, *flags)
    assert result.exit_code == 2
    (line,) = result.output.splitlines()
    return line


def connect(server):
    return closing(HTTPConnection("127.0.0.1", server.port, timeout=30))


def test_a_second_server_on_a_folder_says_where_the_first_is(server):
    for port in (0, server.port):
        assert f"already running at {server.url}" in refusal(server.data, "--port", port)


def test_a_busy_port_gets_one_sentence(server, tmp_path):
    assert f"Port {server.port} is already in use" in refusal(tmp_path, "--port", server.port)


@pytest.mark.parametrize("name", ["file", "file/inside"])
def test_an_unwritable_folder_gets_one_sentence(tmp_path, name):
    (tmp_path / "file").touch()
    assert refusal(tmp_path / name).startswith(f"Can't keep data in {tmp_path / name}")


@pytest.mark.parametrize("url", ["rummy.test", "https://rummy.test/a?b", "ftp://rummy.test", ""])
def test_a_public_url_is_a_plain_address(tmp_path, url):
    assert "--public-url takes" in refusal(tmp_path, "--public-url", url)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_leaves_one_whole_file_and_a_backup(tmp_path, stop):
    with Server(tmp_path) as server, connect(server) as phone:
        server.score(server.new_match(), 1, Ann=0)
        phone.request("GET", "/healthz")
        server.process.send_signal(stop)
        assert server.process.wait(30) == 0
        assert server.output.splitlines()[-1] == "Stopped. Every score is saved."
        assert "Traceback" not in server.output
    assert list(database_files(tmp_path)) == [DATABASE_FILE]
    assert sql(list_backups(tmp_path)[0].path, "SELECT count(*) FROM entries") == [(1,)]


def test_a_request_past_every_limit_is_refused_before_its_body_is_sent(server):
    with connect(server) as phone:
        phone.request("POST", "/import", headers={"Content-Length": str(2 * LARGEST_UPLOAD)})
        assert phone.getresponse().status == 413


def test_a_public_url_may_have_a_path(tmp_path):
    with Server(tmp_path, "--public-url", "http://rummy.test/Cards/") as server:
        status, page = server.request(
            "/Cards/invite", headers={"Authorization": f"Bearer {server.code}"}
        )
    assert status == 200
    assert "http://rummy.test/Cards<" in page.decode()
    assert 'href="/Cards/history"' in page.decode()


def test_a_sender_that_does_not_pause_still_hears_the_refusal(server):
    assert server.request("/api/v1/matches", {"players": "x" * 20_000_000})[0] == 413
    with connect(server) as phone:
        body = b"GET /backups HTTP/1.1\r\n\r\n" * 20_000
        phone.request("POST", "/api/v1/matches", body, {"Content-Type": "application/json"})
        assert json.load(phone.getresponse())["error"]["code"] == "too_large"
        phone.request("GET", "/healthz")
        assert json.load(phone.getresponse()) == {"status": "ok"}


def test_a_hundred_phones_may_each_keep_several_connections(server):
    """Those that have been answered and those that never spoke. Each phone has a few of both."""
    with ExitStack() as still_open:
        for _ in range(110):
            for _ in range(2):
                phone = still_open.enter_context(connect(server))
                phone.request("GET", "/healthz")
                assert json.load(phone.getresponse()) == {"status": "ok"}
            silent = socket.create_connection(("127.0.0.1", server.port))
            still_open.enter_context(silent)
        assert server.request("/healthz")[0] == 200


def adapters(monkeypatch, routed=None, **addresses):
    """Made-up adapters, and a made-up socket that finds `routed` on the default route."""
    lookup = SimpleNamespace(connect=lambda _: None, getsockname=lambda: (routed, 0))
    made_up = SimpleNamespace(socket=lambda **_: nullcontext(lookup), SOCK_DGRAM=None)
    monkeypatch.setattr(network, "socket", made_up)
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in addresses.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)


def test_the_home_network_comes_first_and_virtual_ones_not_at_all(monkeypatch):
    adapters(
        monkeypatch,
        lo="127.0.0.1",
        docker0="172.17.0.1",
        eth0="10.0.0.4",
        eth1="169.254.1.1",
        eth2=("fe80::1", 0, 2),
        wlan0="192.168.1.20",
    )
    assert network.home_addresses() == ["192.168.1.20", "10.0.0.4"]


@pytest.mark.parametrize(
    ("routed", "first"), [("10.0.0.4", "10.0.0.4"), ("10.8.0.2", "192.168.56.1")]
)
def test_the_default_routes_address_comes_first_unless_it_is_a_tunnels(monkeypatch, routed, first):
    adapters(monkeypatch, routed, Ethernet2="192.168.56.1", en0="10.0.0.4", utun3="10.8.0.2")
    assert network.home_addresses()[0] == first


@pytest.mark.parametrize("has_blocks", [True, False])
def test_the_terminals_qr_code_sets_its_own_colours(has_blocks):
    lines = terminal_code("http://192.168.1.20:8570", has_blocks=has_blocks).splitlines()
    if has_blocks:
        assert all(line.startswith("\x1b[38;5;231m\x1b[48;5;16m██") for line in lines)
        cells = [["█▄▀ ".index(sign) for sign in click.unstyle(line)] for line in lines]
        rows = [[cell >> half & 1 for cell in row] for row in cells for half in (0, 1)][:-1]
    else:
        rows = [[int(c == "16") for c in re.findall(r"48;5;(\d+)", line)] for line in lines]
    code = segno.make("http://192.168.1.20:8570", micro=False)
    assert rows == [list(row) for row in code.matrix_iter(border=2)]


def test_a_changed_home_address_is_announced_once(tmp_path, monkeypatch):
    """With made-up adapters, and a server that binds and serves nothing."""
    listener = SimpleNamespace(getsockname=lambda: ("", 8570))
    idle = SimpleNamespace(run=lambda: None, close=lambda: None)
    monkeypatch.setattr(serve, "_listen", lambda *_: nullcontext(listener))
    monkeypatch.setattr(serve.signal, "signal", lambda *_: None)
    monkeypatch.setattr(serve, "gc", Mock())  # serving would retune the tests' own collector
    monkeypatch.setattr(web_server, "make_server", lambda *_: idle)

    def start(**addresses):
        adapters(monkeypatch, **addresses)
        return run("--no-browser", "--data", tmp_path).output

    first = start(wlan0="192.168.1.20")
    assert "On the home network:  http://192.168.1.20:8570" in first
    assert "has changed" not in first + start(wlan0="192.168.1.20")
    assert "Phones can't reach" in start(lo="127.0.0.1")
    assert "changed: last time it was http://192.168.1.20:8570" in start(wlan0="192.168.1.31")
    assert "has changed" not in start(wlan0="192.168.1.31")
