"""The page in a real Chromium."""

import os

import pytest

from tests.support.fights import turn
from tests.support.pages import Served, chromium, find_chromium
from tests.support.terminal import PATIENCE, app, shell

PHONE, TELEVISION = {"width": 360, "height": 740}, {"width": 1920, "height": 1080}


@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(
            "Chromium is not installed."
        )
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens a link. No page may meet an error, break its policy or load from elsewhere."""
    pages, faults = [], []

    def visit(link, size=PHONE):
        page = browser.new_page(viewport=size, has_touch=size is PHONE, reduced_motion="reduce")
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Failed to load" in said.text or faults.append(said.text))
        page.on("request", lambda sent: sent.url.startswith(link) or faults.append(sent.url))
        page.goto(link)
        pages.append(page)
        shows(page, "#order", "Ana")
        return page

    yield visit
    for page in pages:
        page.close()
    assert faults == []


def shows(page, part, text):
    page.locator(part, has_text=text).wait_for()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def enter(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")


def test_a_fight_with_two_seats_and_a_watcher_through_a_restart(crypt, visit):
    with app(size=(120, 30)) as gm, Served() as first:
        ana, bo = visit(first.seats["Ana"]), visit(first.seats["Bo"])
        wall = visit(first.watch, TELEVISION)
        enter(ana, "Your initiative", "17")
        shows(ana, "#own .stats", "17")
        gm.expect("? help").type(":say The lid grinds open.⏎:cond Ana poisoned save=con:13⏎")
        shows(wall, "#speech", "The lid grinds open.")
        shows(ana, "#own", "Attacks and checks at disadvantage.")
        button(ana, "Use Rage").tap()
        shows(wall, "#order", "rage")
        enter(ana, "Dice to roll", "d1+4")
        shows(wall, "#dice", "Ana rolls d1+4")
        gm.expect("Ana rolls d1+4").type(":dmg Orc 20⏎")
        shows(bo, "#order", "bloodied")
        button(ana, "End turn").tap()
        shows(bo, "h1", "Your turn")  # In truth the Lurker is up.
        shows(wall, "#turn", "Bo is upNext: Orc")

        ana.get_by_label("Your d20").fill("13")
        first.kill()
        for page in (ana, bo, wall):
            shows(page, "#contact", "Out of touch")
        button(bo, "End turn").tap()
        shows(bo, "#reply", "Not sent")
        gm.type(":dmg Bo 18⏎n")
        gm.expect("death save")

        with Served(port=first.port):
            shows(wall, "#order", "DYING")
            ana.locator("#contact").wait_for(state="hidden")
            ana.get_by_label("Your d20").press("Enter")  # What she had typed is still there.
            shows(ana, "#reply", "poisoned ends")
            enter(bo, "Your d20", "20")
            shows(bo, "#own .hp", "1/18")
            button(bo, "End turn").tap()
            shows(wall, "h1", "Orc is up")
            gm.expect("Orc:").type(":dmg Orc 17⏎:end⏎:rest short⏎")
            button(bo, "Spend Hit Dice d6").tap()
            bo.get_by_role("img", name="1 of 2 left").wait_for()
            for page in (ana, bo, wall):
                assert not any(word in page.content() for word in ("Lurker", "Doom", "Grimbold"))
            assert wall.locator("[data-offer]").count() == 0
    crypt.store.refresh()
    assert crypt.store.commands("Bo's player", 9)[::-1] == [
        "deathsave rolled=20",
        "next",
        "spend d6",
    ]
    assert crypt["Ana"].abilities["Rage"]["left"] == 1
    assert crypt["Bo"].hp > 1


def test_markup_stays_text_and_nothing_is_wider_than_a_phone(crypt, site, visit):
    name = "<img src=x onerror=alert(1)>" + "W" * 50
    crypt.run(f'cond Bo "{name}"', f'ability Bo "{name}" 99', f'set Bo name="{name}"', "next")
    crypt.run(f"say <b>{'W' * 300}</b>", f'supply "{name}" 3')
    page = visit(site["Bo"])
    page.locator("summary").tap()
    shows(page, "#speech", "<b>W")
    shows(page, "#own h2", name)
    assert page.locator("img, #speech b").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_an_action_is_sent_once_even_if_its_answer_is_lost(crypt, site, visit):
    page, sent = visit(site["Ana"]), []

    def lose_the_answer(route):
        sent.append(route.fetch().status)
        route.abort()

    page.route("**/act", lose_the_answer)
    button(page, "Use Rage").dblclick()
    shows(page, "#reply", "No answer came")
    page.get_by_role("img", name="1 of 2 left").wait_for()
    assert sent == [200]


def test_a_phone_that_slept_catches_up_and_a_revoked_one_is_wiped(crypt, site, visit):
    page = visit(site["Bo"])
    sleep = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(sleep, True)
    crypt.run("dmg Bo 5")
    page.evaluate(sleep, False)
    shows(page, "#own .hp", "13/18")
    shell("revoke", "Bo")
    shows(page, "#contact", "no longer works")
    assert "Ana" not in page.content()


def test_a_turn_can_be_ended_by_the_keyboard_alone(crypt, site, visit):
    page = visit(site["Ana"])
    names = []
    while "End turn" not in names and len(names) < 30:
        page.keyboard.press("Tab")
        names.append(page.evaluate("document.activeElement.textContent"))
    crypt.run("dmg Ana 1")  # A new frame leaves the focus where it is.
    shows(page, "#own .hp", "19/20")
    page.keyboard.press("Enter")
    shows(page, "h1", "Bo is up")
    crypt.store.refresh()
    assert turn(crypt) == (1, "Lurker")
