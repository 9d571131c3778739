"""Random fights with each game's own monsters, classes and effects meet no fault."""

import random

import pytest

from tests.commands.test_fuzz import assert_sound
from tests.support.keys import Gm
from tracker.content.library import built_in
from tracker.errors import TrackerError
from tracker.notation.values import GAMES
from tracker.rules.creatures import repertoire
from tracker.storage import campaigns
from tracker.storage.export import export

PLAIN = [
    *["next", "apply"] * 5,
    *("fight", "fight", "end", "next side", "back", "retract", "retract 3", "save", "undo"),
    *("apply skip=1", "apply halve=1", "deathsave", "pass 2r", "pass 2h", "rest long", "stop"),
    *("rest short for=5m", "resume", "surprise foes", "skill foes dex", "delay", "morale"),
]
ON_ONE = [
    *("dmg {a} 4d6 fire", "dmg {a} 40", "dmg {a} 9 nonlethal", "heal {a} 20", "clear {a} all"),
    *("form {a} {monster}", "form {a} {monster} by={b}", "form {a} off", "remove {a}", "hide {a}"),
    *("cond {a} {effect}", "cond {a} {effect} 2r from={b}", "cond {a} {effect} by={b}") * 2,
    *("add {monster}", "add {monster} ally by={a}", "levelup {a}", "bench {a}", "unbench {a}"),
    *("cond {a} weak con=-6 str=-9", "set {a} level=-1", "use {a} {feature}", "use {a} {feature}"),
    *("attack {a} {b} {action}", "attack {a} all {action} force") * 4,
    *("cast {a} {spell} {b}", "cast {a} {spell} all free", "cast {a} {spell} level=9 force"),
]


def random_line(chance, state):
    if not state.order or chance.random() < 0.45:
        return chance.choice(PLAIN)
    first, second = chance.choice(state.in_order), chance.choice(state.in_order)
    actions = [*repertoire.actions_of(state, first), *state.rules.mechanics.actions]
    choices = {
        "a": [first.name],
        "b": [second.name],
        "monster": sorted(built_in.index(state.rules.game.name, "monsters").entries),
        "spell": sorted(built_in.index(state.rules.game.name, "spells").entries),
        "effect": sorted(state.rules.effects),
        "action": [action.name for action in actions] or ["none"],
        "feature": [feature.name for feature in first.features] or ["none"],
    }
    words = {key: f'"{chance.choice(names)}"' for key, names in choices.items()}
    return chance.choice(ON_ONE).format(**words)


def play(rules, seed, length):
    chance, gm = random.Random(f"{rules} {seed}"), Gm(rules, seed)
    gm.run("place safe")
    for name in ("Ana", "Bo", "Cy"):
        known = chance.choice(sorted(gm.state.rules.classes))
        gm.run(f"add {name} pc hp=40 ac=14 class={known} level={chance.randint(1, 14)} con=14")
    gm.run("action party Sword dmg=1d8", "add Orc hp=30 ac=12")
    done = 0
    for _ in range(length):
        line = random_line(chance, gm.state)
        try:
            gm.run(line)
        except TrackerError:
            continue
        done += 1
        assert_sound(gm.state)
        gm.type(chance.choice(["j", "x{escape}", "v{escape}"]))
    return gm, done


@pytest.mark.parametrize("rules", [*GAMES, "bruises-wounds", "body-luck"])
@pytest.mark.parametrize("seed", range(2))
def test_a_random_fight_is_played_and_survives_an_export(rules, seed, tmp_path):
    gm, done = play(rules, seed, 200)
    assert done > 50
    (tmp_path / "fight.json").write_bytes(export(gm.store))
    with campaigns.create_from("copy", tmp_path / "fight.json") as copy:
        assert copy.state == gm.state
