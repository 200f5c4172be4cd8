"""Which names the app answers to, and where a request really comes from."""

import socket
from collections.abc import Iterable
from functools import cache
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from urllib.parse import urlsplit

from flask import Request

_USUAL_PORT = {"http": 80, "https": 443}


def host_name(host: str) -> str:
    """The name in a `Host` header, without its port; empty if there is none."""
    try:
        return (urlsplit(f"//{host}").hostname or "").removesuffix(".")
    except ValueError:
        return ""


def is_known_host(host: str, configured: Iterable[str]) -> bool:
    """Whether this is an IP address or one of our names. Any other may be another site's."""
    name = host_name(host)
    known = {"localhost", *_own_names(), *map(host_name, configured)}
    return bool(name) and (name in known or _address(name) is not None)


def is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name == "localhost"


def is_from_this_machine(request: Request) -> bool:
    names = [name.lower() for name, _ in request.headers]
    forwarded = any(name == "forwarded" or name.startswith("x-forwarded-") for name in names)
    local = is_loopback(request.remote_addr or "") and is_loopback(host_name(request.host))
    return local and not forwarded


def guesser_address(request: Request, *, behind_proxy: bool) -> str:
    """The address that wrong codes count against. Behind a local proxy, the one it forwards."""
    address = _address(request.remote_addr or "")
    if behind_proxy and address and address.is_loopback:
        forwarded = request.headers.get("X-Forwarded-For", "").rpartition(",")[2]
        address = _address(forwarded.strip()) or address
    if isinstance(address, IPv6Address):  # one device can choose any address in its network
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address)


def is_same_origin(request: Request) -> bool:
    """Whether `Origin` has our host and port, or is absent, as it is from a program."""
    if request.origin is None:
        return True
    try:
        origin, host = urlsplit(request.origin), urlsplit(f"//{request.headers.get('Host', '')}")
        usual = _USUAL_PORT[origin.scheme]
        return (origin.hostname, origin.port or usual) == (host.hostname, host.port or usual)
    except (ValueError, KeyError):
        return False


@cache
def _own_names() -> frozenset[str]:
    full = socket.gethostname().lower()
    short = full.partition(".")[0]
    return frozenset({full, short, f"{short}.local"})


def _address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(name)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
