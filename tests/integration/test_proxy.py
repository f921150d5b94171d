"""The dashboard behind nginx, set up as docs/hosting.md says. Both listen on loopback."""

import re
import subprocess
from contextlib import contextmanager

from tests.browser.driver import ROOT, SERVE, Visitor, free_port, serving, wait_for_dashboard

# Browsers take every name under .localhost for loopback; Wire Atlas takes it for a public name.
NAME = "atlas.localhost"


@contextmanager
def proxying(nginx, folder, server):
    """The proxy's port."""
    site, port = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text("utf-8"), re.S)[1], free_port()
    site = site.replace("listen 80", f"listen 127.0.0.1:{port}").replace("atlas.example.org", NAME)
    site = site.replace("http://127.0.0.1:8501", server.url)
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    settings = f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log off; {scratch} {site} }}"
    (folder / "nginx.conf").write_text(settings)
    with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            wait_for_dashboard(proxy, f"http://127.0.0.1:{port}")
            yield port
        finally:
            proxy.kill()


def test_visitors_read_filter_and_download_and_change_nothing(program, browser, press, tmp_path):
    nginx, command = program("nginx"), (*SERVE[:-1], "--host-name", NAME, SERVE[-1])
    with serving(press.parent, command) as server, proxying(nginx, tmp_path, server) as port:
        guest = Visitor(browser, f"http://{NAME}:{port}").open("trends?corpus=press&measure=count&by=year&split=none")
        assert guest.traces()[0]["y"] == [60]
        assert guest.choose("Newspaper", "=1+1").traces()[0]["y"] == [30]
        assert b"1938,30" in guest.open_drawer().download("CSV")[1]
        # A citation must lead others to the proxy.
        assert f"{guest.url}/trends?" in guest.text() and server.url not in guest.text()
        assert guest.open("data?corpus=press&view=import").page.locator("input[type=file]").count() == 0
        assert f"ws://{NAME}:{port}/_stcore/stream" in guest.requests
        own = (guest.url, f"ws://{NAME}:{port}", "data:", "blob:")
        assert ([url for url in guest.requests if not url.startswith(own)], guest.errors) == ([], [])
        guest.page.close()

        stranger = browser.new_page()
        with stranger.expect_console_message(lambda message: re.search("WebSocket.*403", message.text)):
            stranger.goto(f"http://other.localhost:{port}")
        stranger.close()
