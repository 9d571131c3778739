"""The players' page, as a real server on loopback serves it to a client or a browser."""

import json
import secrets
import shutil
import socket
import subprocess
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

from tests.support.terminal import PATIENCE, TRACKER

_QUIET_BROWSER = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


class Served:
    def __init__(self, *arguments, port=0):
        ports = [] if port is None else ["--port", str(port)]
        self.process = subprocess.Popen(
            [TRACKER, "serve", "--json", *ports, *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self.links = json.loads(self.process.stdout.readline())
        self.watch, self.seats = self.links["watch"], self.links["seats"]
        self.port = urlsplit(self.watch).port

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        if self.process.returncode is None:
            self.kill()

    def kill(self):
        """Gives all that it printed after its links."""
        self.process.kill()
        return self.process.communicate()[0]


def _open(url, method="GET", body=None):
    parts = urlsplit(url)
    assert parts.hostname == "127.0.0.1"
    connection = HTTPConnection(parts.hostname, parts.port, timeout=PATIENCE)
    connection.request(method, parts.path, body)
    return connection.getresponse()


def fetch(url, method="GET", body=None):
    with closing(_open(url, method, body)) as response:
        return response.status, dict(response.getheaders()), response.read()


def act(link, offer, typed="", ticket=None):
    asked = {"ticket": ticket or secrets.token_hex(16), "offer": offer, "typed": typed}
    return fetch(f"{link}act", "POST", json.dumps(asked))[0]


def is_listening(url):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(url).port)) == 0


class Stream(closing):
    def __init__(self, link):
        self.response = _open(f"{link}events")
        super().__init__(self.response)

    def __enter__(self):
        return self

    def frame(self):
        """The next one; None once the server has ended them."""
        for line in self.response:
            if line.startswith(b"data: "):
                return json.loads(line.removeprefix(b"data: "))
        return None


def offer(link, command):
    with Stream(link) as stream:
        return next(one["key"] for one in stream.frame()["offers"] if one["command"] == command)


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=find_chromium(), args=_QUIET_BROWSER)
        with closing(browser):
            yield browser
