"""Building the real corpus from a loopback server, a folder or uploaded files."""

import shutil
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from analytics.corpus import corpus_names, open_corpus
from analytics.errors import SourceError
from analytics.holdings import holdings
from analytics.sources import impresso
from analytics.sources.downloads import pins


@pytest.fixture
def mirror(shared, monkeypatch):
    """Pins that point at a loopback server, which misbehaves on the second file as the path asks."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            _, fault, name = self.path.split("/")
            content = (shared / "impresso" / name).read_bytes()
            fault = fault if name == impresso.MANIFEST else "none"
            self.send_response(404 if fault == "missing" else 200)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write({"cut": content[:1000], "altered": content[::-1], "missing": b""}.get(fault, content))

        def log_message(self, *words):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        yield lambda fault: [pin._replace(url=f"{url}/{fault}/{pin.file}") for pin in pins()]
        server.shutdown()


def test_download_builds_the_corpus_with_progress(empty_home, mirror):
    fractions = []
    corpus = impresso.fetch(lambda fraction, step: fractions.append(fraction), mirror("none"))
    assert holdings(corpus).mentions == 4_422_509
    assert open_corpus().name == "impresso"
    assert len(set(fractions)) > 10 and fractions == sorted(fractions) and fractions[-1] == 1


@pytest.mark.parametrize(("fault", "cause"), [("cut", "cut short"), ("altered", "checksum"), ("missing", "404")])
def test_a_failed_download_leaves_nothing(empty_home, mirror, fault, cause):
    with pytest.raises(SourceError, match=f"rebuilt_v1-1-1.json.*{cause}"):
        impresso.fetch(files=mirror(fault))
    assert not list(empty_home.rglob("*"))


def test_no_network(empty_home, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/"
        with pytest.raises(SourceError, match="cannot be reached"):
            impresso.fetch(files=[pin._replace(url=url) for pin in pins()])
    assert corpus_names() == []


def test_a_folder_of_files_that_a_browser_renamed(empty_home, shared, tmp_path, wireatlas):
    shutil.copy(shared / "impresso" / impresso.GRAPH, tmp_path / "G_yearly (1).gexf.txt")
    assert "rebuilt_v1-1-1.json is missing" in wireatlas("fetch", "--from", tmp_path).stderr
    (tmp_path / impresso.MANIFEST).write_text("{}")
    assert "checksum is wrong" in wireatlas("fetch", "--from", tmp_path).stderr
    assert corpus_names() == []
    shutil.copy(shared / "impresso" / impresso.MANIFEST, tmp_path)
    assert "4,482,890 mentions in 71 newspapers" in wireatlas("fetch", "--from", tmp_path).stderr
