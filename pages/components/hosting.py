"""Whether this visitor may change anything, and whom the server talks to."""

import ipaddress
from urllib.parse import urlsplit

import streamlit as st
from streamlit import net_util

READ_ONLY = "This dashboard is served to others, so it is read-only. Corpora are changed with the wireatlas command."
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip")


def read_only() -> bool:
    """True unless the server listens on loopback, admits only loopback names, and was reached directly."""
    headers = st.context.headers
    names = [
        st.get_option("server.address") or "",
        *(st.get_option("server.allowedHosts") or ["*"]),
        urlsplit(f"//{headers.get('Host', 'localhost')}").hostname or "",
    ]
    return not all(map(is_loopback, names)) or any(header in headers for header in _PROXY_HEADERS)


def stay_offline() -> None:
    """Given a foreign Origin, Streamlit would ask a web service for this machine's address, and then trust that."""
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]


def is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name.strip("[]")).is_loopback
    except ValueError:
        return name.lower() == "localhost"
