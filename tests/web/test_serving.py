"""Starting and stopping the server, from the shell and from the app."""

import json
import re
import socket
import subprocess
import sys
import time
from contextlib import nullcontext
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
import segno

from tests.support.keys import Gm, keys_of, text_of
from tests.support.pages import Served, Stream, act, fetch, is_listening
from tests.support.terminal import PATIENCE, TRACKER, app, shell
from tracker.errors import TrackerError
from tracker.ui.gm.screen import GmScreen
from tracker.ui.toolkit.settings import Settings
from tracker.web import addresses, background

LINK = re.compile(r"http://127\.0\.0\.1:\d+/[\w-]{22}/")


def test_links_and_tickets_outlast_a_kill_and_are_kept_nowhere_else(crypt, tracker_home):
    with Served() as first:
        assert act(first.seats["Ana"], "roll", "d6", ticket="b" * 32) == 200
        assert first.kill() == b""
    with Served(port=None) as second:
        assert second.links == first.links
        assert act(second.seats["Ana"], "roll", "d6", ticket="b" * 32) == 409
    secrets = {link.split("/")[-2] for link in (first.watch, *first.seats.values())}
    assert len(secrets) == 3
    crypt.store.backups.wait()
    printed = shell("export") + shell("log")
    assert not any(secret in printed for secret in secrets)
    search = (
        "import sys; print(any(s.encode() in open(sys.argv[1], 'rb').read() for s in sys.argv[2:]))"
    )
    # In another process, as closing the campaign's file here would drop its locks.
    holding = [
        path.name
        for path in tracker_home.rglob("*")
        if path.is_file()
        and b"True" in subprocess.check_output([sys.executable, "-Sc", search, path, *secrets])
    ]
    assert holding == ["links.db"]


def test_a_server_that_is_stopped_ends_its_pages_and_exits(crypt):
    served = background.Background("Crypt", lan=False)
    with Stream(json.loads(shell("links", "--json"))["watch"]) as stream:
        stream.frame()
        served.stop()
        assert stream.frame() is None
    assert not served.is_running


def test_a_port_that_is_taken_is_refused_if_it_was_asked_for():
    with addresses.listen(False, 0, None) as taken:
        host, port = taken.getsockname()
        with pytest.raises(TrackerError, match=f"Port {port} is in use"):
            addresses.listen(False, port, None)
        with addresses.listen(False, None, port) as other:
            assert (host, other.getsockname()[1] != port) == ("127.0.0.1", True)


def test_only_lan_asks_for_every_address(monkeypatch):
    monkeypatch.setattr(socket, "create_server", lambda address: address)
    assert addresses.listen(True, None, None) == ("0.0.0.0", 8420)
    assert addresses.listen(False, None, 9000) == ("127.0.0.1", 9000)


@pytest.mark.parametrize(
    ("routed", "named", "found"),
    [("10.0.0.7", [], "10.0.0.7"), ("", ["127.0.1.1", "10.0.0.8"], "10.0.0.8"), ("", [], None)],
)
def test_the_address_on_the_network(monkeypatch, routed, named, found):
    probe = MagicMock()
    probe.__enter__().connect.side_effect = None if routed else OSError
    probe.__enter__().getsockname.return_value = routed, 1
    monkeypatch.setattr(socket, "socket", lambda *kind: probe)
    monkeypatch.setattr(socket, "gethostbyname_ex", lambda name: (name, [], named))
    with nullcontext() if found else pytest.raises(TrackerError, match="--url"):
        assert addresses.on_the_network() == found


def test_links_can_name_a_proxy(crypt):
    with Served("--url", "https://table.example/game/") as served:
        assert re.fullmatch(r"https://table\.example/game/[\w-]{22}/", served.watch)
    wrong = subprocess.run([TRACKER, "serve", "--url", "table.example"], capture_output=True)
    assert (wrong.returncode, b"https://" in wrong.stderr) == (1, True)


def test_the_apps_server_goes_with_it_even_when_it_is_killed(crypt):
    with app() as gm:
        gm.expect("? help").type("@")
        (watch,) = LINK.findall(gm.expect("The table's screen", "█").text)
        gm.type("j")
        (old,) = LINK.findall(gm.expect("› Ana").text)
        gm.type("xnxy")
        (new,) = LINK.findall(gm.expect("no longer works").text)
        assert [fetch(link)[0] for link in (watch, old, new)] == [200, 404, 200]
    deadline = time.monotonic() + PATIENCE
    while is_listening(watch):
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def started(monkeypatch):
    """Servers that the app has asked for. None of them is real."""
    found = []

    def start(campaign, lan):
        server = SimpleNamespace(lan=lan, address="http://127.0.0.1:1", is_running=True)
        server.stop = lambda: setattr(server, "is_running", False)
        found.append(server)
        return server

    monkeypatch.setattr(background, "Background", start)
    monkeypatch.setattr(background, "running", {})
    return found


def test_the_app_serves_the_network_only_when_told_to(crypt, started):
    screen = GmScreen(crypt.session, Settings())

    def after(typed):
        for key in keys_of(typed):
            screen.press(key)
        return [(server.lan, server.is_running) for server in started]

    assert after("@{escape}@") == [(False, True)]
    assert after("L{escape}@") == [(False, False), (True, True)]
    assert after("s@") == [(False, False), (True, False), (False, True)]


@pytest.mark.parametrize(("theme", "ink_is_dark"), [("dark", False), ("light", True)])
def test_the_code_on_an_80_by_24_screen_is_that_of_the_link(crypt, started, theme, ink_is_dark):
    screen = GmScreen(crypt.session, Settings(theme=theme))
    screen.press("@")
    (link,) = LINK.findall(text_of(screen))
    wanted = [list(map(bool, row)) for row in segno.make_qr(link, error="L").matrix_iter(border=4)]
    drawn = [row.ljust(80)[40 : 40 + len(wanted)] for row in text_of(screen).splitlines()[3:22]]
    squares = [[(c in half) == ink_is_dark for c in row] for row in drawn for half in ("▀█", "▄█")]
    assert squares[:-1] == wanted


def test_the_demo_says_why_it_cannot_be_served(started):
    assert "not saved" in Gm().type("@")
    assert not started
