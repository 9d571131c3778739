from argparse import Namespace

import pytest

from tests.support.characters import ROLLO, pools, safe
from tracker.cli import reference
from tracker.content import rulesets
from tracker.notation.durations import WEEK

THREE_POOLS = """
game = "5e"
rests = "5e"

[health]
damage-order = ["guard", "grit", "flesh"]
heal-order = ["flesh", "grit", "guard"]

[health.pools]
guard = { size = "max/4", recovery.breath = { every = "1m", amount = "max" } }
grit = { recovery.hourly = { every = "1h", during = "rest", amount = "level" } }
flesh = { size = "con_score/2" }
"""
SLOW_RESTS = """
base = "vf5e"

[rests]
extended = false
short.length = "8h"
long.length = "1w"
long.watch = false
"""


@pytest.fixture
def written(tmp_path):
    def write(text):
        (path := tmp_path / "house.toml").write_text(text, "utf-8")
        return path

    return write


@pytest.mark.parametrize("name", rulesets.shipped())
def test_a_printed_rule_set_loads_back_equal(name, written, capsys):
    reference.rules(Namespace(name=name))
    assert rulesets.load(str(written(capsys.readouterr().out))) == rulesets.load(name)


def test_a_file_in_the_rules_folder_goes_by_its_name(table, tracker_home, capsys):
    (tracker_home / "rules").mkdir(parents=True)
    (tracker_home / "rules" / "slow.toml").write_text(SLOW_RESTS)
    table.run("rules slow")
    reference.rules(Namespace(name="slow"))
    assert (table.json["rules"], capsys.readouterr().out) == ("slow", SLOW_RESTS)


def test_three_pools_from_a_file_alone(written):
    table = safe(written(THREE_POOLS), "add Ada pc hp=40 con=12 level=3")
    assert pools(table["Ada"]) == (10, 24, 6)
    table.run("dmg Ada 37", "heal Ada 4")
    assert pools(table["Ada"]) == (0, 1, 6)
    table.run("rest 2h")
    assert pools(table["Ada"]) == (10, 7, 6)


def test_a_week_long_long_rest_from_a_file_alone(written):
    table = safe(written(SLOW_RESTS), ROLLO, "set Rollo hp=13", "rest long for=6d")
    assert table["Rollo"].hp == 13
    table.run("resume")
    assert (table.json["clock"]["elapsed"], table["Rollo"].hp) == (WEEK, 33)


def test_in_a_mix_time_comes_first_then_the_rest_then_hit_dice(written):
    mix = written('base = "vf5e"\nhealth = "bruises-wounds"')
    table = safe(mix, "add Svara pc hp=51 hd=4d12", "dmg Svara 25")
    assert not table["Svara"].bloodied
    table.run("dmg Svara 15", "rest long")
    assert pools(table["Svara"]) == (15, 15)
    table.run("spend Svara rolled=12")
    assert pools(table["Svara"]) == (16, 26)


def test_an_empty_vital_pool_means_death_saves_where_the_game_has_them(written):
    table = safe(written('base = "5e"\nhealth = "vitality"'), "add Ada pc hp=20 con=12")
    table.run("dmg Ada 12 crit")
    assert (table["Ada"].hp, table["Ada"].status) == (20, "dying")
    table.run("heal Ada 1")
    assert (pools(table["Ada"]), table["Ada"].status) == ((20, 1), "up")


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ('rests.short.lenght = "1h"', ["rests.short.lenght", 'Did you mean "length"', "title"]),
        ("rests.short.length = 20", ["rests.short.length", '"20m"']),
        ('rests.short.length = "soon"', ["rests.short.length", "10m"]),
        ('rests.long.restores = ["nap"]', ["rests.long.restores", '"long" or "short"']),
        ('rests.long.heal = "levle"', ["rests.long.heal", '"level"']),
        ('rests.short.spend-limit = "d4"', ["rests.short.spend-limit", "without dice"]),
        ('rests.long.length = "1w"', ["rests.extended", "longer than a day"]),
        ('rests.long.title = ""', ["rests.long.title", "empty"]),
        ("rests.long = false", ["rests.extended.days.night"]),
        ("game.death-saves.dc = 0", ["game.death-saves.dc", "from 1 to"]),
        ('health = "bruises"', ["health", "bruises-wounds"]),
        ('health.heal-order = ["body"]', ["health.heal-order", "hp"]),
        ('game = "pf1"\nhealth = "vitality"', ["vital", "game.bleeding"]),
        (
            'health = { base = "bruises-wounds", heal-order = ["bruises", "wounds"] }',
            ["health.pools.bruises", "heal-order"],
        ),
        ("rests = [", ["not valid TOML"]),
    ],
)
def test_a_wrong_file_is_refused_with_the_key_and_what_is_allowed(table, written, text, parts):
    path = written(f'base = "vf5e"\n{text}')
    message = table.refused(f'rules "{path}"')
    assert [part for part in ["house.toml", *parts] if part not in message] == [], message


@pytest.mark.parametrize(
    ("name", "cause"),
    [("vf5", '"vf5e"'), ("gone.toml", "Cannot read"), ("~nobody-here", "no rule set"),
     ("x" * 300, "no rule set")],
)  # fmt: skip
def test_a_rule_set_that_is_not_there(table, name, cause):
    assert cause in table.refused(f"rules {name}")


@pytest.mark.parametrize("name", [one for one in rulesets.shipped() if one != "vf5e"])
def test_switching_keeps_the_damage_and_is_one_action(table, name):
    table.run(ROLLO, "add Brute hp=30", "dmg all 7")
    before = table.state
    table.run(f"rules {name}")
    assert [one["max_hp"] - one["hp"] for one in table.json["creatures"]] == [7, 7]
    table.run("undo")
    assert table.state == before


@pytest.mark.parametrize(
    ("old", "keys", "new", "expected"),
    [
        ("pf1", "hp=21", "rules bruises-wounds", [(0, 10), (9, 11)]),
        ("con-body", "hp=20 con=16", "rules half-con", [(0, 12), (8, 8)]),
        ("body-luck", "hp=20 body=3", "rules level-zero", [(5, 17), (3, 3)]),
        ("con-body", "hp=20 con=16", "rules body-luck rolled=1", [(5, 17), (3, 3)]),
        ("con-body", "hp=20 con=16", "rule body.size=con_score-1", [(0, 5), (8, 15)]),
        ("con-body", "hp=20 body=10", "rule luck.every=2d", [(0, 10), (8, 10)]),
    ],
)
def test_pools_are_divided_as_the_new_rules_say(old, keys, new, expected):
    ada = safe(old, f"add Ada pc {keys}", "dmg Ada 12", new)["Ada"]
    assert list(zip(pools(ada), pools(ada, "max"), strict=True)) == expected


def test_a_smaller_maximum_under_new_rules_fells_nobody():
    ada = safe("bx", "add Ada pc hp=30 con=13", "dmg Ada 20", "rules flat-ten")["Ada"]
    assert (ada.hp, ada.max_hp, ada.status) == (1, 11, "up")


def test_marks_that_the_new_rules_could_never_clear_are_dropped():
    table = safe("vf5e", ROLLO, "set Rollo failures=2", "rules 5e")
    assert table["Rollo"].death_saves["failures"] == 0
    table.run("rules pf1", "dmg Rollo 9 nonlethal", "rules 5e")
    assert table["Rollo"].nonlethal == 0


def test_a_rest_under_way_cannot_be_changed():
    table = safe("vf5e", ROLLO, "rest long for=1h", "rule short.length=1h")
    assert "Finish it or stop it" in table.refused("rule long.length=6h")


def test_a_house_rule_applies_to_the_rest_that_has_just_ended():
    table = safe("vf5e", ROLLO, "set Rollo hp=1", "rest short", "rule short.spend-limit=4")
    table.run("spend Rollo 4 rolled=1,1,1,1")
    assert table["Rollo"].hp == 17


@pytest.mark.parametrize(
    ("keys", "read", "expected"),
    [
        (["Short.Length=1h"], lambda rules: rules.rests.short.length, "1h"),
        (["once-in=false"], lambda rules: rules.rests.long.once_in, None),
        (["short.once-in=4h"], lambda rules: rules.rests.short.once_in, "4h"),
        (["bloodied=false", "bloodied=true"], lambda rules: rules.rests.bloodied, True),
        (["massive-damage=false"], lambda rules: rules.game.death_saves.massive_damage, False),
        (["exhaustion.kills=10"], lambda rules: rules.game.exhaustion.kills, 10),
        (["short.heal=2"], lambda rules: rules.rests.short.heal, "2"),
        (["meals=bread,ale"], lambda rules: rules.rests.meals, ("bread", "ale")),
        (['short.restores=["long"]'], lambda rules: rules.rests.short.restores, ("long",)),
        (["extended=false"], lambda rules: rules.rests.extended, None),
        (["health=meat"], lambda rules: rules.health.injured_below, 6),
    ],
)
def test_changing_one_key(table, keys, read, expected):
    table.run(*(f"rule {key}" for key in keys))
    assert read(table.state.rules) == expected


@pytest.mark.parametrize(
    ("key", "cause"),
    [
        ("length=1h", "could be rests.short.length"),
        ("short.lenght=1h", 'Did you mean "short.length"'),
        ("short.length=20", "not a length of time"),
        ("death-saves.dc=0", "is 0, but must be a whole number from 1"),
        ("bloodied=maybe", "true or false"),
    ],
)
def test_a_wrong_house_rule_is_refused(table, key, cause):
    assert cause in table.refused(f"rule {key}")
