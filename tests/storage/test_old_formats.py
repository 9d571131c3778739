"""Files as the release of format 1 wrote them, and what that release showed of them.

When one of these fails, mend the program and not the file.
"""

import gzip
import json
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from tests.storage.helpers import run, start_together
from tests.support.fights import held, pending
from tests.support.table import Table
from tracker.cli import reports
from tracker.commands.words import quote
from tracker.errors import TrackerError
from tracker.session.demo import ADVENTURE
from tracker.session.session import Session
from tracker.storage import campaigns, files, naming, paths, restoring
from tracker.storage.export import export
from tracker.views import as_json

FIXTURES = Path(__file__).parents[1] / "fixtures"


def fixture(name):
    plain = FIXTURES / name
    return (
        plain.read_bytes() if plain.exists() else gzip.decompress(Path(f"{plain}.gz").read_bytes())
    )


def put(name, path):
    files.make_folder(path.parent)
    path.write_bytes(fixture(name))
    return path


def format_of(path):
    with closing(sqlite3.connect(path)) as sql:
        return sql.execute("PRAGMA user_version").fetchone()[0]


def open_old(sample, way, folder):
    if way == "export":
        return campaigns.create_from("old", put(f"{sample}.json", folder / "old.json"))
    if way == "backup":
        put(f"{sample}.db", naming.backup_folder("old") / "1-1000.db")
        restoring.restore_campaign("old")
    else:
        put(f"{sample}.db", naming.campaign_path("old"))
    if way == "campaign, exported again":
        with campaigns.open_campaign("old") as store:
            (folder / "new.json").write_bytes(export(store))
        return campaigns.create_from("new", folder / "new.json")
    return campaigns.open_campaign("old")


def within(now, was):
    """What is shown now, less the keys that have been added since."""
    if isinstance(now, dict) and isinstance(was, dict):
        return {key: within(now.get(key), value) for key, value in was.items()}
    if isinstance(now, list) and isinstance(was, list) and len(now) == len(was):
        return list(map(within, now, was))
    return now


@pytest.mark.parametrize("sample", ["format-1", "format-1-fen"])
@pytest.mark.parametrize("way", ["campaign", "export", "backup", "campaign, exported again"])
def test_every_state_and_the_journal_are_as_the_release_showed_them(sample, way, tmp_path):
    shown, old = json.loads(fixture(f"{sample}-shown.json")), json.loads(fixture(f"{sample}.json"))
    tables, done = shown["tables"], len(old["history"])
    acs = [[creature.pop("ac") for creature in table["creatures"]] for table in tables]
    with open_old(sample, way, tmp_path) as store:
        steps = [(None, done), *((store.undo, place) for place in reversed(range(done)))]
        for move, place in [*steps, *((store.redo, place) for place in range(1, len(tables)))]:
            if move:
                move()
            assert within(as_json.table(store.state), tables[place]) == tables[place]
            # The release showed an AC as it was typed: descending in B/X, and without effects.
            turned = store.state.rules.game.name == "bx"
            expected = [19 - ac if turned and ac and ac < 10 else ac for ac in acs[place]]
            assert [creature.stats.ac for creature in store.state.in_order] == expected
        assert reports.journal_lines(store, False)[1:] == shown["journal"]
        assert reports.journal_lines(store, True)[1:] == shown["players_journal"]


def test_play_goes_on_from_the_question_that_was_waiting(tmp_path):
    with open_old("format-1", "campaign", tmp_path) as store:
        session = Session(store, "gm")
        assert session.heard() == ("The gate falls shut.",)
        assert as_json.table(store.state)["pending"]["kind"] == "encounter"
        for line in ("place safe", "ignore", "deploy ambush"):
            session.run(line)
        table = as_json.table(store.state)
    assert (table["rest"], table["creatures"][0]["conditions"]) == (None, [])
    assert [creature["hp"] for creature in table["creatures"][-5:]] == [7, 7, 7, 7, 59]


def test_the_file_is_backed_up_first_and_that_backup_is_kept(tmp_path):
    with open_old("format-1", "campaign", tmp_path) as store:
        for _ in range(6):
            store.backups.take(store.database.sql)
        assert [format_of(backup.path) for backup in store.backups.newest_first()] == [2, 2, 2, 1]


@pytest.mark.parametrize("step", ["add_action", "write"])
def test_a_kill_in_the_middle_leaves_the_old_file(step):
    path = put("format-1.db", naming.campaign_path("old"))
    run(f"campaigns.tables.{step} = lambda *_: os._exit(0)\ncampaigns.open_campaign('old')")
    assert format_of(path) == 1
    with campaigns.open_campaign("old") as store:
        assert store.undo().command.startswith("rest long")


def test_several_screens_may_open_an_old_file_at_once():
    put("format-1.db", naming.campaign_path("old"))
    code = "with campaigns.open_campaign('old') as store: print(len(store.state.creatures))"
    assert start_together([code] * 4) == ["3\n"] * 4


def test_an_old_library_opens_and_is_backed_up(tmp_path):
    put("format-1-library.db", paths.library_path())
    with open_old("format-1-fen", "campaign", tmp_path) as store:
        said = Session(store, "gm").run("monster Mudling game=bx").said
    assert "Slam: +3, 1d6+1 bludgeoning." in said
    assert [format_of(path) for path in paths.library_backups_dir().glob("*.db")] == [1]


def test_a_misspelt_key_in_an_old_export_is_refused(tmp_path):
    (tmp_path / "old.json").write_bytes(fixture("format-1.json").replace(b'"hidden"', b'"hiden"'))
    with pytest.raises(TrackerError, match="hiden"):
        campaigns.create_from("old", tmp_path / "old.json")


def test_a_migrated_campaign_gains_its_games_effects_and_keeps_its_house_rules(tmp_path):
    old = json.loads(fixture("format-1-fen.json"))["campaign"]["rules"]
    with open_old("format-1-fen", "campaign", tmp_path) as store:
        rules = json.loads(msgspec.json.encode(store.state.rules))
        assert within(rules, old) == old
        session = Session(store, "gm")
        for line in (
            "add Aa hp=9",
            "add Zz hp=9 ac=12",
            "action Aa Club hit=4 dmg=3",
            "cond Aa shaken",
        ):
            session.run(line)
        assert "10+4 -2 shaken = 12" in session.run("attack Aa Zz rolled=10").entries[0].text


def old_table(sample, way, folder):
    table = Table()
    table.store = open_old(sample, way, folder)
    table.session = Session(table.store, "gm")
    return table


def test_a_migrated_campaign_gains_the_rules_for_sleepers_and_evasion(tmp_path):
    table = old_table("format-1-moor", "export", tmp_path)
    with table.store:
        game, book = table.state.rules.game, Table("bx").state.rules.game
        housed = replace(book, usual_morale=9, meeting=replace(book.meeting, surprise_on=0))
        assert game == replace(housed, difficulty=game.difficulty)
        assert game.difficulty.steps  # It keeps its own.
        table.run("encounter", "evade rolled=1")
        assert table.json["pending"] is None
        table.run("watches Ana Ana Ana force", "rest long", "engage")
        assert (held(table, "Ana"), held(table, "Bo")) == ([], ["asleep"])


@pytest.mark.parametrize(
    ("sample", "way", "caster"),
    [
        ("format-1", "campaign", "wizard"),
        ("format-1-fen", "campaign", "wizard"),
        ("format-1-moor", "export", "magic-user"),
    ],
)
def test_a_migrated_campaign_casts_loads_gives_odds_and_travels(sample, way, caster, tmp_path):
    table = old_table(sample, way, tmp_path)
    with table.store:
        table.run("place safe")
        for ending in ("ignore", "stop", "end", "remove foes"):
            with suppress(TrackerError):
                table.run(ending)
        table.run(f"add Wren pc hp=30 class={caster} level=1 int=16", "add Target hp=50")
        table.run("cast Wren magic missile Target total=4", "apply")
        assert table["Target"].hp < 50
        table.run("remove Target", f"load {quote(str(ADVENTURE))}", "room 3")
        assert table.run("odds fights=2").startswith("Win ")
        began = table.state.now
        table.run("room off", "place safe", "heal party full", "travel 2h")
        while pending(table) == "timer":
            table.run("ignore")
        assert table.state.now == began + 7200


@pytest.mark.parametrize("rules", ["5e", "5e-2024"])
def test_a_2024_monster_that_the_release_stored_can_be_added_in_both_games(rules):
    put("format-1-hound-library.db", paths.library_path())
    table = Table(rules)
    table.run("add Ana pc hp=20 ac=14", "add ash hound", "attack ash Ana rolled=10,1,2", "apply")
    assert (table["Ash Hound"].hp, table["Ana"].hp) == (22, 15)
