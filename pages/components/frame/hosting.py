"""Whether this visitor may change anything."""

import ipaddress
from urllib.parse import urlsplit

import streamlit as st

READ_ONLY = "This dashboard is served to others, so it is read-only."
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


def is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name.strip("[]")).is_loopback
    except ValueError:
        return name.lower() == "localhost"
