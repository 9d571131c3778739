"""What the server answers, to whom, and within which limits."""

import json
import socket
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import pytest

from tests.support.fights import turn
from tests.support.pages import Stream, act, fetch, offer
from tests.support.terminal import PATIENCE, shell
from tracker.commands.requests import Request
from tracker.model.intents.fights import Note
from tracker.storage.failures import CorruptFile
from tracker.storage.store import Store
from tracker.web import server, table


def connect(link):
    return socket.create_connection(("127.0.0.1", urlsplit(link).port), PATIENCE)


def is_dropped(connection):
    with suppress(ConnectionResetError):
        return connection.recv(1) == b""
    return True


def test_without_a_secret_every_address_is_the_same_404(site):
    root, secret, _ = site["Ana"].rsplit("/", 2)
    paths = ["/", "/main.js", "/events", "/act", "//", "/%ff/", f"/{secret[:-1]}/", f"/x/{secret}/"]
    answers = [fetch(root + path, how) for path in paths for how in ("GET", "POST", "OPTIONS")]
    answers += [fetch(f"{site['Ana']}../links.db"), fetch(f"{site['watch']}act", "POST", "{}")]
    assert answers[0][0] == 404
    assert all(answer == answers[0] for answer in answers)


def test_the_page_is_sent_under_a_strict_policy(site):
    status, headers, _ = fetch(site["watch"])
    policy = headers["content-security-policy"]
    assert (status, headers["referrer-policy"]) == (200, "no-referrer")
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy
    assert fetch(site["watch"].rstrip("/"))[0] == 307


def test_a_ticket_is_good_for_one_action(site, crypt):
    use = offer(site["Ana"], "use")
    assert [act(site["Ana"], use, ticket="a" * 32) for _ in range(2)] == [200, 409]
    crypt.store.refresh()
    assert crypt["Ana"].abilities["Rage"]["left"] == 1


def test_a_page_that_is_behind_cannot_end_a_later_turn(site, crypt):
    old = offer(site["Ana"], "next")
    crypt.run(*["next"] * 4)
    assert act(site["Ana"], old) == 409
    assert act(site["Bo"], offer(site["Ana"], "next")) == 409
    assert (crypt.store.refresh(), turn(crypt)) == (False, (2, "Ana"))


def test_nothing_but_an_offer_can_be_asked_for(site, crypt):
    asked = [("heal", "Ana 5"), ("undo", ""), ("roll", "d20 rolled=20"), ("init", "Orc 1")]
    asked += [("roll", "d6\nheal Ana 5"), ("init", "3 force"), ("roll", "9" * 99 + "d6")]
    assert {act(site["Ana"], *each) for each in asked} == {409}
    assert not crypt.store.refresh()


def test_a_body_that_is_wrong_or_too_long_is_refused(site):
    bodies = [b"", b"[]", b"\xff", b"[" * 2000, b'{"ticket": "1", "offer": "roll"}', b" " * 2049]
    statuses = [fetch(f"{site['Ana']}act", "POST", body)[0] for body in bodies]
    assert statuses == [400] * 5 + [413]


def test_one_seats_haste_is_limited_and_costs_no_other(site, monkeypatch):
    monkeypatch.setattr(table, "ACTIONS_A_SECOND", 2**-10)
    statuses = [act(site["Ana"], "roll", "d6") for _ in range(table.BURST + 1)]
    assert statuses == [200] * table.BURST + [429]
    assert act(site["Bo"], "roll", "d6") == 200


def test_a_link_has_only_so_many_pages(site):
    with ExitStack() as pages:
        for _ in range(table.PAGES_PER_LINK):
            assert pages.enter_context(Stream(site["watch"])).frame()
        assert fetch(f"{site['watch']}events")[0] == 429
        assert pages.enter_context(Stream(site["Ana"])).frame()


def test_connections_past_the_limit_are_dropped(site, monkeypatch):
    monkeypatch.setattr(server, "CONNECTIONS", 1)
    monkeypatch.setattr(server, "PATIENCE_SECONDS", 2 * PATIENCE)
    with Stream(site["watch"]), connect(site["watch"]) as second:
        assert is_dropped(second)


@pytest.mark.parametrize(
    "sent", ["", "GET / HT", "POST {}act HTTP/1.1\nHost: x\nContent-Length: 9\n\n"]
)
def test_a_request_that_is_never_finished_is_dropped(site, monkeypatch, sent):
    monkeypatch.setattr(server, "PATIENCE_SECONDS", 0.1)
    with connect(site["Ana"]) as slow:
        slow.sendall(sent.format(urlsplit(site["Ana"]).path).replace("\n", "\r\n").encode())
        assert is_dropped(slow)


def test_a_page_that_reads_nothing_holds_nobody_up_and_misses_frames(site, crypt):
    with Stream(site["watch"]) as stalled, Stream(site["watch"]) as reading:
        reading.frame()
        for number in range(12):  # Far more than the system's buffers hold.
            crypt.session.run(Request(Note(f"{number} {'x' * 300_000}", True), "say"))
            assert reading.frame()["aloud"][-1][0].startswith(f"{number} ")
        crypt.run("say Done.")
        count = 1
        while stalled.frame()["aloud"][-1:] != [["Done."]]:
            count += 1
        assert count < 14


def test_a_secret_action_sends_no_frame(site, crypt):
    with Stream(site["Bo"]) as stream:
        stream.frame()
        for secret in ("dmg Lurker 3", "cond Bo cursed secret", "roll d20", "set Orc ac=19"):
            crypt.run(secret)
            offer(site["Ana"], "roll")  # By its answer, the server has seen the change.
        crypt.run("dmg Bo 1")
        assert stream.frame()["creatures"][1]["figures"]["hp"] == 17


def test_revoking_closes_an_open_page_and_leaves_the_others(site):
    with Stream(site["Ana"]) as stream:
        stream.frame()
        shell("revoke", "ana")
        assert stream.frame() is None
    new = json.loads(shell("links", "--json"))["seats"]
    assert [fetch(link)[0] for link in (site["Ana"], new["Ana"], site["watch"])] == [404, 200, 200]
    assert new["Bo"] == site["Bo"]
    shell("revoke", "--all")
    assert {fetch(link)[0] for link in (*new.values(), site["watch"])} == {404}


def test_a_link_stays_with_its_character_and_passes_to_nobody_else(site, crypt):
    crypt.run("set Ana name=Anna", "add Cy pc hp=9")
    links = json.loads(shell("links", "--json"))["seats"]
    assert (links["Anna"], fetch(links["Cy"])[0]) == (site["Ana"], 200)
    crypt.run("undo", "add Di pc hp=9")
    assert fetch(links["Cy"])[0] == 404


def test_pages_are_told_when_the_campaign_cannot_be_read_but_not_why(site, monkeypatch):
    def fail(store):
        raise CorruptFile("/home/gm/Crypt.db is damaged")

    with Stream(site["Ana"]) as stream:
        before = stream.frame()
        with monkeypatch.context() as broken:
            broken.setattr(Store, "refresh", fail)
            assert list(told := stream.frame()) == ["trouble"]
            assert "Crypt" not in told["trouble"]
            assert act(site["Ana"], "roll", "d6") == 503
        assert stream.frame() == before
