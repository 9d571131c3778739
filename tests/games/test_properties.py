"""What holds for every effect of every game."""

import random
import re
from contextlib import suppress

import pytest

from tests.support.characters import safe
from tracker.cli import reports
from tracker.errors import TrackerError
from tracker.notation.values import GAMES
from tracker.ui.gm.panes import creature as pane
from tracker.views import as_text
from tracker.views.players import players_view

OWN = ["odd ac=+2 hit=-1", "keen hit=adv saves=+d4 damage=+2", "big str=+4 dex=-2 resist=fire:5"]
ROLLS = ["attack Ana Brute force", "attack Brute Ana far force", "skill Ana dex 12"]


def furnished(game):
    table = safe(game, "add Ana pc hp=500 ac=15 level=4 str=14 dex=16 con=12 wis=13")
    table.run("add Brute hp=500 ac=13", "action all Club hit=4 dmg=1d6+2")
    return table


def conditions(table):
    """Those that do their work through modifiers alone, as a GM would type them."""
    effects = table.state.rules.effects
    plain = (
        name for name, known in effects.items() if known.kind == "condition" and not known.triggers
    )
    return [f'"{name}"' for name in plain if name != "exhaustion"] + OWN


def figures(table):
    """Every figure that is shown, and every roll with the same dice."""
    state = table.state
    saves = [f"save Ana {save} 12" for save in (*state.rules.game.saves, "str", "dex", "wis")]
    shown = [{k: v for k, v in c.items() if k != "conditions"} for c in table.json["creatures"]]
    faces = ",".join(["3"] * 20)
    return shown, [table.session.preview(f"{line} rolled={faces}").lines for line in ROLLS + saves]


def give(table, *lines):
    for line in lines:
        with suppress(TrackerError):
            table.run(line)


@pytest.mark.parametrize("game", GAMES)
def test_an_effect_given_and_ended_leaves_every_figure_as_it_was(game):
    table = furnished(game)
    before, changing = figures(table), 0
    for name in conditions(table):
        give(table, f"cond Ana {name}")
        changing += figures(table) != before
        assert all(pane.pane(table.state, c, 60, whole=True) for c in table.state.in_order)
        give(table, "clear Ana all", "heal Ana full")
        assert figures(table) == before, name
    assert changing > 10


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(8))
def test_the_order_in_which_effects_were_given_changes_nothing(game, seed):
    chance, first, second = random.Random(seed), furnished(game), furnished(game)
    names = [name for name in conditions(first) if name != '"concentrating"']
    lines = [
        f"cond {chance.choice(['Ana', 'Brute'])} {name} force" for name in chance.sample(names, 6)
    ]
    give(first, *lines)
    give(second, *reversed(lines))
    assert figures(first) == figures(second), lines


@pytest.mark.parametrize("game", GAMES)
def test_a_rolls_listed_parts_add_up_to_its_total(game):
    chance, checked = random.Random(game), 0
    for _ in range(15):
        table = furnished(game)
        give(
            table,
            *(
                f"cond {chance.choice(['Ana', 'Brute'])} {n}"
                for n in chance.sample(conditions(table), 5)
            ),
        )
        for line in table.run(*ROLLS, "save Ana dex 12").splitlines():
            plain = re.sub(r" \(.*?\) ?", " ", line)
            if found := re.search(r"(?:: |save |Dex )(\d+)(?:, \d+)?( ?[-+].*?) = (-?\d+)", plain):
                parts = map(int, re.findall(r"[-+]\d+", found[2]))
                assert int(found[1]) + sum(parts) == int(found[3]), line
                checked += 1
    assert checked > 30


@pytest.mark.parametrize("game", GAMES)
def test_a_secret_effect_changes_no_byte_for_players(game):
    def seen():
        view = players_view(table.state)
        return view, list(as_text.players(view)), reports.journal_lines(table.store, True)

    table = furnished(game)
    before = seen()
    for name in conditions(table):
        give(table, f"cond Ana {name} secret", *ROLLS, "dismiss")
        assert seen() == before, name
        give(table, "clear Ana all")
        assert seen() == before, name
