"""Where the running server can be reached, found without asking the network."""

import re
import socket
from fnmatch import fnmatchcase
from ipaddress import ip_address

import psutil
import streamlit as st

_EVERYWHERE = ("0.0.0.0", "::")


def own_address() -> str:
    host = st.get_option("server.address")
    return _address("127.0.0.1" if host in (*_EVERYWHERE, None) else host)


def room_address() -> str | None:
    """The address for other machines, if the server listens on every interface."""
    if st.get_option("server.address") not in _EVERYWHERE:
        return None
    for interface, addresses in psutil.net_if_addrs().items():
        for found in addresses:
            if found.family == socket.AF_INET and psutil.net_if_stats()[interface].isup:
                ip = ip_address(found.address)
                if not (ip.is_loopback or ip.is_link_local):
                    return _address(found.address)
    return None


def is_own_host(host: str) -> bool:
    """Whether to answer a Host header. Any site can point a name of its own at loopback."""
    name = re.sub(r":\d+$", "", host).strip("[]").lower()
    allowed = st.get_option("server.allowedHosts")
    if not (allowed or _is_loopback(st.get_option("server.address") or "")):
        return True
    return _is_loopback(name) or any(fnmatchcase(name, pattern.lower()) for pattern in allowed)


def _is_loopback(name: str) -> bool:
    return bool(re.fullmatch(r"(.+\.)?localhost|127(\.\d+){3}|::1", name))


def _address(host: str) -> str:
    host = f"[{host}]" if ":" in host else host
    path = st.get_option("server.baseUrlPath").strip("/")
    return f"http://{host}:{st.get_option('server.port')}/{path}"
