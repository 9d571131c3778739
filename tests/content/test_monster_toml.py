import re
import tomllib
from pathlib import Path

import pytest

from tracker.content.library.entry_toml import monsters as from_toml
from tracker.content.library.printing import monster_file as to_toml
from tracker.errors import TrackerError
from tracker.model.monster import Monster
from tracker.notation.damage import Damage
from tracker.notation.defences import Defence
from tracker.notation.saves import Save


def read(text, game="5e"):
    (monster,) = from_toml(tomllib.loads(text), "a.toml", game)
    return monster


def test_every_built_in_monster_survives_editing(bestiary):
    for listing in bestiary.search("5e", "", 1000):
        monster = bestiary.get("5e", listing.name)
        assert read(to_toml(monster), "bx") == monster


def test_the_manuals_example():
    page = (Path(__file__).parents[2] / "docs" / "rules" / "own-monsters.md").read_text("utf-8")
    hag = read(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])
    assert (hag.hp, hag.initiative_bonus, hag.xp, len(hag.actions)) == (52, 2, 700, 4)


def test_a_chosen_zero_survives_editing():
    monster = Monster("Gull", 3, scores={"dex": 18}, cr="2")
    assert read(to_toml(monster)) == monster


def test_short_forms_and_what_is_worked_out():
    gull = read(
        """
        name = "Gull"
        hit-dice = "2d8+2"
        cr = 0.5
        scores = { dex = 15 }
        saves = { Wisdom = 3 }
        resist = ["cold", "5/magic"]
        [[actions]]
        name = "Peck"
        damage = "1d6 piercing plus 2d6 poison (DC 12 con half)"
        """
    )
    assert (gull.hp, gull.cr, gull.xp, gull.initiative_bonus, gull.saves) == (
        11,
        "1/2",
        100,
        2,
        {"wis": 3},
    )
    assert gull.defences.resist == (Defence("cold"), Defence("physical", 5, ("magic",)))
    assert gull.actions[0].damage[1] == Damage("2d6", "poison", Save("con", 12, half=True))


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("moral = 7", 'Did you mean "morale"'),
        ('game = "4e"', 'must be "5e", "5e-2024", "bx" or "pf1"'),
        ('hit-dice = "2d"', "hit-dice: Cannot read the dice"),
        ('actions = [{name = "Peck", save = "very hard"}]', r"actions\[1\].save: Cannot read"),
        ('actions = [{name = "Peck"}, {name = "All", routine = ["Pek"]}]', 'mean "Peck"'),
    ],
)
def test_a_mistake_names_its_key(lines, cause):
    with pytest.raises(TrackerError, match=cause):
        read(f'name = "Gull"\nhp = 3\n{lines}')
