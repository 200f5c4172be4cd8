"""The proxy set-up in docs/hosting.md, on loopback with a self-signed certificate."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

from tests.support.server import Server

PAGE = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text("utf-8")
NAME = "rummy.example.org"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


def write_config(folder, port, app_port):
    """The page's own block, with only its ports and certificate folder changed."""
    site = re.search(r"```nginx\n(.*?)```", PAGE, re.DOTALL)[1]
    for documented, here in [
        ("listen 443", f"listen 127.0.0.1:{port}"),
        ("127.0.0.1:8570", f"127.0.0.1:{app_port}"),
        ("/etc/ssl/referee", str(folder)),
    ]:
        assert documented in site
        site = site.replace(documented, here)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}"
        f"http {{ access_log off; {scratch}\n{site} }}"
    )
    make = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN={NAME} -addext"
    make += f" subjectAltName=DNS:{NAME} -keyout privkey.pem -out fullchain.pem"
    subprocess.run(make.split(), cwd=folder, check=True, capture_output=True)


class Proxy:
    def __init__(self, folder, port, server):
        self.port, self.server, self.url = port, server, f"https://{NAME}:{port}"
        self.tls = ssl.create_default_context(cafile=folder / "fullchain.pem")

    def ask(self, path, body=None, headers=None):
        with closing(HTTPConnection(NAME, self.port)) as connection:
            plain = socket.create_connection(("127.0.0.1", self.port), 30)
            connection.sock = self.tls.wrap_socket(plain, server_hostname=NAME)
            headers = {"Content-Type": "application/json", **(headers or {})}
            connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
            response = connection.getresponse()
            response.text = response.read().decode()
            return response


@pytest.fixture
def proxy(tmp_path):
    if not NGINX or not shutil.which("openssl"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Needs nginx and openssl.")
    assert f"referee serve --host 127.0.0.1 --no-browser --public-url https://{NAME}" in PAGE
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with Server(tmp_path / "data", "--public-url", f"https://{NAME}:{port}") as server:
        write_config(tmp_path, port, server.port)
        with subprocess.Popen([NGINX, "-p", tmp_path, "-c", tmp_path / "nginx.conf"]) as nginx:
            try:
                while not (tmp_path / "pid").exists():  # written once it is listening
                    assert nginx.poll() is None
                    time.sleep(0.01)
                yield Proxy(tmp_path, port, server)
            finally:
                nginx.terminate()


def test_a_phone_joins_and_plays_through_the_proxy_and_a_stranger_does_not(proxy):
    assert proxy.url in proxy.server.output
    assert proxy.server.request("/api/v1/matches")[0] == 401
    for host in ({}, {"Host": "localhost"}, {"Host": "127.0.0.1"}):
        assert proxy.ask("/api/v1/matches", headers=host).status == 401

    joined = proxy.ask(f"/join?code={proxy.server.code}")
    assert (joined.status, joined.headers["Location"]) == (303, "/")
    assert "; Secure" in joined.headers["Set-Cookie"]
    phone = {"Cookie": joined.headers["Set-Cookie"].partition(";")[0], "Origin": proxy.url}
    new = {"profile": "liverpool", "players": ["Ann", "Bob", "Cy"]}
    for _ in range(2):
        assert proxy.ask("/api/v1/matches", new, phone).status == 201
    assert proxy.ask("/api/v1/matches", new, phone | {"Origin": f"https://{NAME}"}).status == 403
    assert proxy.url in proxy.ask("/invite", headers=phone).text
    page = json.loads(proxy.ask("/api/v1/matches?limit=1", headers=phone).text)
    assert page["next"].startswith(proxy.url)

    forged = [{"X-Forwarded-For": f"192.0.2.{number}"} for number in range(11)]
    assert [proxy.ask("/join?code=NO", headers=h).status for h in forged] == [401] * 10 + [429]
    assert proxy.ask("/api/v1/matches", headers=phone).status == 200
