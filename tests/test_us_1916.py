"""Building us-1916 from a loopback server, or from the archive."""

import io
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from analytics.corpus import corpus_names
from analytics.errors import SourceError
from analytics.sources import us_1916


@pytest.fixture
def archive(shared):
    return shared / "us-1916" / "june-july.tar.gz"


@pytest.fixture
def origin(archive, monkeypatch):
    """The pin of a loopback server, and the requests that it has had."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(archive.read_bytes())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield us_1916.ARCHIVE._replace(url=f"http://127.0.0.1:{server.server_port}/archive"), requests
        server.shutdown()


def test_a_stopped_build_goes_on_without_a_second_download(empty_home, origin, archive):
    pin, requests = origin

    def stop(fraction, step):
        if fraction > 0.45:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        us_1916.fetch([6], progress=stop, origin=pin)
    assert corpus_names() == []
    corpus = us_1916.fetch([6], origin=pin)
    with tarfile.open(archive) as members:
        pages = sum("/dates/191606" in member.name and member.isfile() for member in members)
    assert len(requests) == 1 and corpus.sql("SELECT count(*) FROM articles").iat[0, 0] == pages
    assert corpus.names["newspaper"]["sn82014086"] == "Norwich bulletin (Norwich, Conn.)"
    assert "front pages only" in corpus.description.title


def test_a_month_that_the_archive_lacks_is_named(empty_home, archive, wireatlas):
    result = wireatlas("fetch", "us-1916", "--from", archive, "--month", 3)
    assert result.exit_code and "lacks March" in result.stderr and corpus_names() == []


def test_changed_pages_are_refused(empty_home, tmp_path):
    with tarfile.open(path := tmp_path / "changed.tar.gz", "w:gz") as archive:
        page = tarfile.TarInfo("top/dates/19160601/sn1-ed-1_seq-1.txt")
        page.size = 4
        archive.addfile(page, io.BytesIO(b"text"))
    with pytest.raises(SourceError, match="checksum of 191606 is wrong"):
        us_1916.fetch(archive=path)
    assert path.exists()
