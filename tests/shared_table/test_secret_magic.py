"""Spells, summons, rooms and retainers: what is hidden changes nothing that reaches players."""

import pytest

from tests.support.fights import fight
from tests.support.keys import text_of
from tests.support.table import Table
from tests.web.test_same_bytes import sent
from tracker.cli import reports
from tracker.session.evenings import last_evening
from tracker.session.session import Session
from tracker.ui.player import layout
from tracker.ui.player.screen import PlayerScreen
from tracker.ui.toolkit.settings import Settings
from tracker.views import as_json, as_text
from tracker.views.players import players_view

ANA = 1
MAGE = "add mage hidden init=1"


def seats_screen(table):
    return PlayerScreen(Session(table.store, "Ana's player", ANA), Settings())


def all_that_players_get(table):
    view, screen = players_view(table.state), seats_screen(table)
    return {
        "screen": text_of(screen, 120, 30),
        "in full": layout.in_full(screen.view, 80),
        "pages": sent(table),
        "show": list(as_text.players(view)),
        "json": as_json.players(view),
        "log": reports.journal_lines(table.store, True),
        "recap": last_evening(table.store, for_players=True),
    }


@pytest.mark.parametrize(
    ("rules", "secrets"),
    [
        ("5e", [MAGE, "cast Mage greater invisibility Mage", "dmg Mage 5", "save fail"]),
        ("5e", [MAGE, "cast Mage mage armor Mage", "cast Mage detect magic", "remove Mage"]),
        ("5e", [MAGE, "cast Mage conjure elemental force", "dmg Mage 99"]),
        ("5e", [MAGE, "add wolf hidden by=Mage", "clear Mage concentrating"]),
        ("5e", ["add wolf hidden by=Orc", "dmg Wolf 99"]),
        ("5e", [MAGE, "cond Ana bane by=Mage secret", "cond Bo haste by=Mage secret"]),
        ("5e", ["slots Orc 2", "use Orc Slot 1", "set Orc dc=14", "cast Orc cure wounds Orc"]),
        ("5e", ["cond Ana shield of faith secret", "cond Ana paralyzed secret"]),
        ("5e", ["add Spy retainer hidden hp=9 init=1", "loyalty Spy", "dmg Spy 99"]),
        ("5e", ["add Knight ally hidden hp=9 init=1 class=paladin level=9 cha=18"]),
        ("5e", ["dig 1. Crypt | > Cold air. | 2 ghouls | Treasure: 30 gp", "look 1"]),
        ("5e-2024", [MAGE, "cast Mage invisibility Mage", "cast Mage fly Mage"]),
        ("pf1", ["add hound archon hidden init=1", "add ghoul hidden init=1"]),
        ("pf1", ["add adult red dragon hidden init=1", "cast adult haste adult", "dmg adult 9"]),
        ("pf1", ["cond Bo magic circle against evil secret"]),
        ("bx", ["add Witch hidden hp=9 class=magic-user level=5", "cast Witch shield Witch"]),
    ],
)
def test_secrets_change_nothing(rules, secrets):
    plain, secretive = (fight(rules, Ana=15, Bo=10, Orc=5) for _ in range(2))
    for line in secrets:
        secretive.run(line)
        assert all_that_players_get(secretive) == all_that_players_get(plain), line


def test_a_monsters_wait_for_its_breath_is_not_shown():
    table = fight("pf1", Ana=15, Bo=10)
    table.run("add young red dragon init=1")
    before = all_that_players_get(table)
    table.run("attack young Ana breath")
    assert "recharging" in str(table.json)
    assert all_that_players_get(table) == before


def test_a_reminder_keeps_its_dc_from_the_player():
    table = fight("pf1", Ana=15, Bo=10)
    table.run("set Ana fort-save=-20", "add giant spider", "attack giant Ana rolled=19", "apply")
    (about,) = (e.definition.about for e in table.state.creatures[ANA].effects if e.definition)
    assert "DC 14" in about
    shown = str(all_that_players_get(table))
    assert about.replace("DC 14", "DC ?") in shown
    assert "DC 14" not in shown


def test_the_dc_in_one_of_the_games_own_conditions_is_no_secret():
    table = fight("pf1", Ana=15, Bo=10)
    table.run("cond Ana entangled")
    (reminder,) = players_view(table.state, seat=ANA).effects
    assert "DC 15" in reminder.about


def test_a_seat_sees_the_spell_that_it_concentrates_on_and_not_a_monsters():
    table = fight("5e", Ana=15, Bo=10)
    table.run("add mage init=1", "cast Ana bless Bo", "cast Mage detect magic")
    assert "concentrating on Bless" in text_of(seats_screen(table))
    assert b"concentrating on Bless" in sent(table)[ANA]
    assert "Detect" not in str(all_that_players_get(table))
    assert [one["spell"] for one in table["Ana"].conditions] == ["Bless"]


def test_secret_preparation_begins_neither_the_players_recap_nor_an_evening_of_their_log():
    plain, secretive = tables = Table(), Table()
    secretive.run("note the idol is a fake")
    for table in tables:
        table.run("clock 14:00", "place safe", "add Ana pc hp=9", "add Bo pc hp=9", "turn")
    secretive.run("evening Preparing", "prepare ambush 2 goblins")
    assert all_that_players_get(secretive) == all_that_players_get(plain)


def test_an_effect_that_rests_count_off_names_neither_its_source_nor_its_dc(table):
    table.run("place safe", "add Ana pc hp=9", "add Shade hidden hp=9")
    table.run("cond Ana cursed until=long rests=2 from=Shade escape=14", "rest long")
    assert reports.journal_lines(table.store, True)[-1].endswith("cursed (for 1 more Long Rest).")


@pytest.mark.parametrize(
    "aside", ["(GM: it is false.)", "[Secret: a lever]", "A DC15 check finds it.", "||A mimic.||"]
)
def test_an_aside_in_a_quote_is_not_read_aloud(table, tmp_path, aside):
    notes = tmp_path / "hall.md"
    notes.write_text(f"## 1. Hall\n> A cold hall.\n>\n> A chest stands here. {aside}\n")
    table.run(f'load "{notes}"', "room 1", "aloud")
    assert table.session.heard() == ("A cold hall.",)
