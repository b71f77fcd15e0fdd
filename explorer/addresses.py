"""Where the running server can be reached, found without asking the network."""

import socket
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


def _address(host: str) -> str:
    host = f"[{host}]" if ":" in host else host
    path = st.get_option("server.baseUrlPath").strip("/")
    return f"http://{host}:{st.get_option('server.port')}/{path}"
