"""Downloading, against a server on this machine."""

import hashlib
import os
import socket
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from mirlib.cli import main
from mirlib.datasets import downloads

CONTENT = b"mirna,disease\nmiR-21,gout\nmiR-21,asthma\nmiR-7,gout\n"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        """A path lists the answers to successive requests; the last one stays."""
        answers = self.path[1:].split("-")
        answer = answers[min(self.server.asked, len(answers) - 1)]
        self.server.asked += 1
        self.send_response(int(answer) if answer.isdecimal() else 200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        time.sleep(0.5 * (answer == "stalls"))
        body = {"wrong": CONTENT[::-1], "cut": CONTENT[:9], "stalls": b""}
        self.wfile.write(body.get(answer, CONTENT))

    def log_message(self, *arguments):
        pass


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Point the registry's one file at a path of the server, or a closed port."""
    monkeypatch.setenv("MIRLIB_DATA", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(downloads, "PAUSES", (0, 0, 0))
    monkeypatch.setattr(downloads, "TIMEOUT", 0.4)
    with (
        HTTPServer(("127.0.0.1", 0), Handler) as server,
        socket.socket() as shut,
    ):
        shut.bind(("127.0.0.1", 0))
        Thread(target=server.serve_forever, args=[0.01]).start()

        def point(path, name="set/links.txt"):
            server.asked = 0
            port = (shut if path == "closed" else server.socket).getsockname()[1]
            url = f"http://127.0.0.1:{port}/{path}"
            entry = {name: (hashlib.sha256(CONTENT).hexdigest(), url)}
            monkeypatch.setattr(downloads, "registry", lambda *_: entry)
            return server

        yield point
        server.shutdown()


def test_a_file_is_downloaded_once(serve, tmp_path):
    serve("good")
    assert downloads.fetch() == tmp_path
    serve("closed")
    assert downloads.data_file("set/links.txt").read_bytes() == CONTENT


def test_passing_faults_are_retried_and_colleagues_can_read_the_file(serve):
    serve("429-503-cut-good")
    before = os.umask(0o022)
    path = downloads.data_file("set/links.txt")
    os.umask(before)
    assert path.read_bytes() == CONTENT and path.stat().st_mode & 0o044


def test_the_command_line_downloads_on_first_use(serve, capsys):
    serve("stalls-good", "hmdd3/causal_info.csv")
    assert main(["predict", "--data", "hmdd3", "--disease", "asthma"]) == 0
    assert "1,hsa-mir-7,Asthma" in capsys.readouterr().out


def test_a_proxy_that_cannot_be_used_is_not_a_wrong_checksum(serve, monkeypatch):
    port = serve("good").server_port
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.setenv(name, "")
    monkeypatch.setenv("http_proxy", f"ftp://127.0.0.1:{port}")
    with pytest.raises(downloads.DataError, match="download failed.*(?i:proxy)"):
        downloads.fetch()


@pytest.mark.parametrize(
    ("fault", "cause", "requests"),
    [
        ("wrong", "wrong checksum", 1),
        ("cut", "ChunkedEncodingError", 4),
        ("404", "HTTP 404", 1),
        ("503", "HTTP 503", 4),
        ("closed", "ConnectionError", 0),
    ],
)
def test_a_failed_download_says_why_and_leaves_nothing(
    serve, tmp_path, fault, cause, requests
):
    server = serve(fault)
    with pytest.raises(downloads.DataError, match=f"missing.*{cause}.*mirlib fetch"):
        downloads.fetch()
    assert server.asked == requests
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


def test_a_users_fetch_leaves_out_what_only_tests_and_scripts_read(monkeypatch):
    asked = []
    monkeypatch.setattr(downloads, "data_file", asked.append)
    assert main(["fetch"]) == 0
    assert {"hmdd3/causal_info.csv", "mimminer/ydata.RData"} <= set(asked)
    unread = ("tcga/", "survey/", "hmdd2/alldata", "mirbase/aliases", "mimminer/fdata")
    assert not [name for name in asked if name.startswith(unread)]
    assert main(["fetch", "--everything"]) == 0
    assert set(asked) == set(downloads.registry())
