"""Downloading, against a server on this machine."""

import hashlib
import socket
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from mirlib.datasets import downloads

CONTENT = b"1 1\n" * 1000


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = {"/good": CONTENT, "/wrong": CONTENT[::-1], "/cut": CONTENT[:9]}
        self.send_response(200 if self.path in body else 404)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write(body.get(self.path, CONTENT))

    def log_message(self, *arguments):
        pass


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Point the registry's one file at a path of the server, or a closed port."""
    monkeypatch.setenv("MIRLIB_DATA", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with (
        HTTPServer(("127.0.0.1", 0), Handler) as server,
        socket.socket() as shut,
    ):
        shut.bind(("127.0.0.1", 0))
        Thread(target=server.serve_forever, args=[0.01]).start()

        def point(path):
            port = (shut if path == "closed" else server.socket).getsockname()[1]
            url = f"http://127.0.0.1:{port}/{path}"
            entry = {"set/links.txt": (hashlib.sha256(CONTENT).hexdigest(), url)}
            monkeypatch.setattr(downloads, "registry", lambda: entry)

        yield point
        server.shutdown()


def test_a_file_is_downloaded_once(serve, tmp_path):
    serve("good")
    assert downloads.fetch() == tmp_path
    serve("closed")
    assert downloads.data_file("set/links.txt").read_bytes() == CONTENT


@pytest.mark.parametrize("fault", ["wrong", "cut", "absent", "closed"])
def test_a_failed_download_says_what_to_do_and_leaves_nothing(serve, tmp_path, fault):
    serve(fault)
    with pytest.raises(downloads.DataError, match="is missing.*mirlib fetch"):
        downloads.fetch()
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_a_damaged_file_is_reported_or_replaced(serve, tmp_path):
    path = tmp_path / "set" / "links.txt"
    path.parent.mkdir()
    path.write_text("damaged")
    serve("closed")
    with pytest.raises(downloads.DataError, match="is damaged"):
        downloads.fetch()
    assert path.read_text() == "damaged"
    serve("good")
    assert downloads.data_file("set/links.txt").read_bytes() == CONTENT
