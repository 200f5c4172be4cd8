"""Each access rule, in the app alone and then through the real server."""

import pytest

from referee import create_app
from referee.web.security import hosts
from tests.support.server import Server

MATCHES = "/api/v1/matches"
NEW = {"profile": "liverpool", "players": ["Ann", "Bob", "Cy"]}


@pytest.fixture
def code(app):
    return app.extensions["keys"].join_code


def guess(app, code, peer="192.0.2.1", **headers):
    response = app.test_client().get(
        MATCHES,
        headers={"Authorization": f"Bearer {code}", **headers},
        environ_base={"REMOTE_ADDR": peer},
    )
    return response.status_code


def test_the_bare_app_trusts_nobody(app):
    response = app.test_client().get(MATCHES)
    assert (response.status_code, response.json["error"]["code"]) == (401, "not_joined")
    assert app.test_client().get("/invite").location == "/join?next=/invite"


def test_a_device_joins_once_however_it_types_the_code_and_stays_in_after_a_restart(app, code):
    phone = app.test_client()
    response = phone.post("/join", data={"code": f" {code[:3].lower()}-{code[3:]} "})
    cookie = phone.get_cookie("referee")
    assert (cookie.http_only, cookie.same_site, cookie.secure) == (True, "Lax", False)
    assert cookie.expires
    assert code not in response.headers["Set-Cookie"]
    later = create_app({"DATA_DIR": app.config["DATA_DIR"]}).test_client()
    later.set_cookie("referee", cookie.value)
    assert later.get(MATCHES).status_code == 200


def test_each_folder_has_its_own_secret(client, tmp_path):
    other = create_app({"DATA_DIR": tmp_path / "other"}).test_client()
    other.set_cookie("referee", client.get_cookie("referee").value)
    assert other.get(MATCHES).status_code == 401


@pytest.mark.parametrize("wanted", ["//evil.test", "https://evil.test", "/\\evil.test", "/\t/e"])
def test_joining_leads_only_to_our_own_pages(client, wanted):
    assert client.get("/join", query_string={"next": wanted}).location == "/"


def test_a_program_sends_the_code_as_a_bearer(app, code):
    assert [guess(app, c) for c in (code, "", "é", code + "X", "a=b")] == [200, 401, 401, 401, 401]


def test_wrong_codes_shut_out_that_address_only(app, client, code):
    assert [guess(app, "WRONG", "127.0.0.1") for _ in range(11)] == [401] * 10 + [429]
    assert guess(app, code, "127.0.0.1", **{"X-Forwarded-For": "192.0.2.9"}) == 429
    assert app.test_client().get(f"/join?code={code}").status_code == 429
    assert guess(app, code) == client.get(MATCHES).status_code == 200


def test_one_ipv6_network_is_one_guesser(app):
    assert [guess(app, "WRONG", f"2001:db8::{n}") for n in range(11)] == [401] * 10 + [429]


def test_many_addresses_together_are_limited_too(app, client):
    answers = [guess(app, "WRONG", f"192.0.2.{n % 200}") for n in range(601)]
    assert answers == [401] * 600 + [429]
    assert client.get(MATCHES).status_code == 200


def test_behind_a_proxy_each_visitor_has_their_own_count(tmp_path):
    app = create_app({"DATA_DIR": tmp_path, "PUBLIC_URL": "https://rummy.test"})

    def via(peer, chain):
        return guess(app, "WRONG", peer, **{"X-Forwarded-For": chain})

    assert [via("127.0.0.1", f"10.0.0.{n}, 192.0.2.1") for n in range(11)][-2:] == [401, 429]
    assert via("127.0.0.1", "192.0.2.2") == 401
    assert via("192.0.2.1", "192.0.2.3") == 429


def test_changing_the_code_signs_every_other_device_out(app, client, code):
    other = app.test_client()
    other.get(f"/join?code={code}")
    client.post("/invite/code")
    assert other.get(MATCHES).status_code == guess(app, code) == 401
    assert client.get(MATCHES).status_code == 200


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        (None, 201),
        ("http://localhost:8570", 201),
        ("http://localhost:8571", 403),
        ("http://localhost", 403),
        ("http://evil.test:8570", 403),
        ("http://localhost:x", 403),
        ("null", 403),
        ("", 403),
    ],
)
def test_a_write_must_come_from_our_own_host_and_port(client, origin, status):
    headers = {"Host": "localhost:8570"} | ({} if origin is None else {"Origin": origin})
    assert client.post(MATCHES, json=NEW, headers=headers).status_code == status
    assert len(client.get(MATCHES).json["matches"]) == (status == 201)


def test_only_addresses_our_own_names_and_configured_ones_are_answered(tmp_path, monkeypatch):
    monkeypatch.setattr(hosts.socket, "gethostname", lambda: "Pantry.lan")
    monkeypatch.setattr(hosts, "_own_names", hosts._own_names.__wrapped__)
    client = create_app({"DATA_DIR": tmp_path, "ALLOWED_HOSTS": ["Kitchen.test"]}).test_client()
    good = ["192.168.1.9:8570", "[::1]:80", "LOCALHOST", "localhost.", "kitchen.test:1"]
    good += ["pantry", "pantry.lan", "pantry.local"]
    bad = ["evil.test", "localhost.evil.test", "127.0.0.1.evil.test", "a.kitchen.test", "0x7f.1"]
    answers = {host: client.get("/healthz", headers={"Host": host}) for host in good + bad}
    assert [host for host in answers if answers[host].status_code == 200] == good
    assert {answers[host].status_code for host in bad} == {400}


@pytest.mark.parametrize("path", ["/", "/join", "/nothing", MATCHES])
def test_every_answer_carries_the_policies(client, path):
    headers = client.get(path).headers
    assert headers["Referrer-Policy"] == "same-origin"
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]


def test_never_debug_mode(tmp_path, monkeypatch):
    monkeypatch.setenv("FLASK_DEBUG", "1")
    assert not create_app({"DATA_DIR": tmp_path}).debug


def test_local_trust_needs_a_loopback_peer(tmp_path):
    client = create_app({"DATA_DIR": tmp_path, "TRUST_LOCAL": True}).test_client()
    for peer, status in (("::1", 200), ("::ffff:127.0.0.1", 200), ("192.168.1.9", 401), ("", 401)):
        assert client.get(MATCHES, environ_base={"REMOTE_ADDR": peer}).status_code == status


def test_through_waitress_local_trust_needs_a_loopback_host_and_no_sign_of_a_proxy(tmp_path):
    with Server(tmp_path, "--allow-host", "kitchen.test") as server:
        for host in ("localhost", "127.0.0.1", "[::1]"):
            assert server.request(MATCHES, headers={"Host": host})[0] == 200
        for header, value in [
            ("Host", "kitchen.test"),
            ("Host", "192.168.1.9"),
            ("Forwarded", "for=127.0.0.1"),
            ("X-Forwarded-For", "127.0.0.1"),
            ("X-Forwarded-For", ""),
            ("X-Forwarded-Host", "localhost"),
            ("x-forwarded-proto", "https"),
            ("X-Forwarded-Anything", "1"),
        ]:
            assert server.request(MATCHES, headers={header: value})[0] == 401, header
        assert server.request(MATCHES, headers={"Host": "evil.test"})[0] == 400
        assert server.request(MATCHES, NEW, {"Origin": "http://127.0.0.1:1"})[0] == 403


def test_a_flag_turns_local_trust_off(tmp_path):
    with Server(tmp_path, "--no-local-trust") as server:
        assert server.request(MATCHES)[0] == 401
        assert server.request(MATCHES, headers={"Authorization": f"Bearer {server.code}"})[0] == 200
