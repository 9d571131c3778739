"""What holds under every shipped rule set, whatever the GM types."""

from contextlib import suppress
from random import Random

import msgspec
import pytest

from tests.support.characters import safe
from tracker.content import rulesets
from tracker.errors import TrackerError
from tracker.model.campaign import Campaign

SHIPPED = list(rulesets.shipped())
CAST = [
    "add Ada pc hp=31 hd=3d10+1d6 con=14 cha=6",
    "add Bo pc hp=8 hd=1d6 con=7",
    "add Brute hp=20",
]
COMMANDS = [
    *["dmg {who} {n}", "dmg {who} {few} crit", "dmg all 1d4", "dmg {who} {n} nonlethal"],
    *["heal {who} {n}", "heal {who} 2d4+1", "heal all full force", "temp {who} {few}"],
    *["set {who} hp={n}", "set {who} max={n}", "set {who} drain={few}", "set {who} con={n}"],
    *["set {who} exhaustion={few}", "set {who} body={few}", "set {who} side=pc", "split {who}"],
    *["cond {who} weak drain={few} {n}m", "cond {who} ill con=-{few} until=long", "clear all all"],
    *["deathsave {who}", "stabilize all", "restore {who}", "care {who}", "levelup {who} d8"],
    *["rest short", "rest long", "rest long {who} for={few}h", "rest extended for={n}h"],
    *["rest short force", "rest {n}m", "rest {few}d", "pass {n}h", "pass {few}h strenuous force"],
    *["resume", "stop", "interrupt", "spend {who}", "spend {who} force", "spend {who} noheal"],
    *["fight", "next", "end", "end", "bench {who}", "unbench {who}", "supply rations {few}"],
    *["ability {who} Rage 2 dawn", "use {who} Rage", "encounter", "ignore"],
]


def evening(seed, length, commands=COMMANDS):
    random = Random(seed)
    for _ in range(length):
        yield random.choice(commands).format(
            who=random.choice(["Ada", "Ada", "Bo", "Brute"]),
            n=random.randint(1, 35),
            few=random.randint(0, 6),
            rules=random.choice(SHIPPED),
        )


def play(table, commands):
    for command in commands:
        with suppress(TrackerError):
            table.run(command)


def assert_sound(table):
    may_owe = table.state.rules.game.bleeding is not None
    for one in table.json["creatures"]:
        pools = list(one["pools"].values()) or [{"hp": one["hp"], "max": one["max_hp"]}]
        assert sum(pool["hp"] for pool in pools) == one["hp"]
        assert sum(pool["max"] for pool in pools) == one["max_hp"]
        assert all(pool["hp"] <= pool["max"] for pool in pools)
        assert all(pool["hp"] >= 0 for pool in pools[: -1 if may_owe else None])
        assert all(0 <= size["left"] <= size["max"] for size in one["hit_dice"].values())
        if one["status"] != "dead" and one["pools"].get("body", {}).get("hp") != 0:
            assert (one["status"] == "up") == (one["hp"] > 0)
        if "bruises" in one["pools"]:
            assert pools[0]["hp"] <= max(0, pools[1]["hp"])


def assert_every_command_is_sound_and_undoable(table, commands):
    for command in commands:
        before, revision = table.state, table.store.revision
        table.session.preview(command)
        play(table, [command])
        after = table.state
        assert_sound(table)
        if table.store.revision == revision:
            assert after == before, command
        else:
            table.run("undo")
            assert table.state == before, command
            table.run("redo")
            assert table.state == after, command
        assert msgspec.json.decode(msgspec.json.encode(after), type=Campaign) == after


@pytest.mark.parametrize("rules", SHIPPED)
def test_any_evening_keeps_the_pools_sound_and_can_be_undone_and_stored(rules):
    assert_every_command_is_sound_and_undoable(safe(rules, *CAST), evening(rules, 200))


@pytest.mark.parametrize("seed", range(3))
def test_so_does_one_in_which_the_rules_keep_changing(seed):
    changes = ["rules {rules}", "rule health={rules}", "rule rests={rules}"] * 2
    commands = evening(seed, 150, COMMANDS + changes)
    assert_every_command_is_sound_and_undoable(safe("vf5e", *CAST), commands)


@pytest.mark.parametrize("rules", SHIPPED)
@pytest.mark.parametrize("step", ["rest {}m", "pass {}m", "pass {}m strenuous"])
def test_one_long_step_equals_many_short_ones(rules, step):
    random = Random(rules + step)
    start = [*CAST, "set Ada hp=2", "set Bo hp=1", "supply rations 9", "cond Ada weak drain=2 3d"]
    lengths = [random.choice([1, 7, 59, 130, 1440, 3000]) for _ in range(25)]
    long = safe(rules, *start, step.format(sum(lengths)))
    short = safe(rules, *start, *map(step.format, lengths))
    assert long.state == short.state


@pytest.mark.parametrize(
    ("rules", "kind"),
    [(name, kind) for name in SHIPPED for kind in rulesets.load(name).rests.kinds],
)
def test_a_rest_with_pauses_equals_one_without(rules, kind):
    start = [*CAST, "set Ada hp=7 hd-left=1 exhaustion=2"]
    paused = safe(rules, *start, f"rest {kind} for=7m")
    while paused.json["rest"]:
        paused.run("resume 173m")
    assert paused.state == safe(rules, *start, f"rest {kind}").state


@pytest.mark.parametrize("seed", range(10))
def test_bruises_and_wounds_fall_at_the_same_hit_as_one_pool(seed):
    blows = ["dmg {who} {n}", "dmg {who} {few}", "heal {who} {n} force", "temp {who} {few}"]
    two, one = safe("bruises-wounds", *CAST, "split Brute"), safe("pf1", *CAST)
    for command in evening(seed, 40, blows):
        for table in (two, one):
            table.run(command)
        standing = [
            [(each.hp, each.status) for each in table.state.in_order] for table in (two, one)
        ]
        assert standing[0] == standing[1], command
