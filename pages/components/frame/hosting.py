"""Whether this visitor may change anything."""

import ipaddress
from urllib.parse import urlsplit

import streamlit as st

READ_ONLY = "This dashboard is served to others, so it is read-only."
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip")


def read_only() -> bool:
    """True unless the server listens on loopback, admits only loopback names, and was reached directly."""
    headers = st.context.headers
    host = urlsplit(f"//{headers.get('Host', 'localhost')}").hostname or ""
    return is_hosted() or not is_loopback(host) or any(header in headers for header in _PROXY_HEADERS)


def is_hosted() -> bool:
    names = [st.get_option("server.address") or "", *(st.get_option("server.allowedHosts") or ["*"])]
    return not all(map(is_loopback, names))


def is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name.strip("[]")).is_loopback
    except ValueError:
        return name.lower() == "localhost"
