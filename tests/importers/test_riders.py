"""What a hit or a failed save brings, as read from an action's sentences."""

import json

import pytest

from tracker.importers.files import read_files
from tracker.importers.reading.figures import skills_in
from tracker.importers.reading.finishing import finished
from tracker.model.action import Action
from tracker.model.definition import Step
from tracker.model.monster import Monster
from tracker.notation.saves import Save

HIT = "Melee Weapon Attack: +4 to hit, reach 5 ft., one gull. Hit: 3 (1d6) cold damage"
OLD = f"{HIT}, and a DC 12 Constitution saving throw or"
NEW = "Constitution Saving Throw: DC 12, one gull that is Prone. Failure:"
AGAIN = "It repeats the save at the end of each of its turns"
CON = Save("con", 12)


def read(text, name="Peck"):
    return finished(Monster("Tern", 9, ac=10, actions=(Action(name, text=text),)), [])


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        (f"{OLD} be blinded for 2 hours.", [Step(give="blinded", lasts="2h")]),
        (f"{OLD} be blinded for 1d4 minutes.", [Step(give="blinded", lasts="1d4 minute")]),
        (
            f"{OLD} be stunned until the end of the tern's next turn.",
            [Step(give="stunned", until="end", whose="other")],
        ),
        (
            f"{NEW} It has the Stunned condition until the start of its next turn.",
            [Step(give="stunned", until="start")],
        ),
        (
            f"{NEW} It has the Poisoned condition. {AGAIN}. After 1 minute, it succeeds "
            "automatically. While Poisoned, it has the Paralyzed condition.",
            [
                Step(give="poisoned", lasts="1m", save_ends=CON),
                Step(give="paralyzed", part_of="poisoned"),
            ],
        ),
        (
            f"{NEW} If it is Small or smaller, it has the Stunned condition. {AGAIN}.",
            [Step(test="size <= 2", passed=(Step(give="stunned", save_ends=CON),))],
        ),
        (f"{NEW} If it is Gullish or smaller, it has the Stunned condition.", []),
        (
            f"{OLD} be charmed for 1 hour or until it takes damage.",
            [Step(give="charmed", lasts="1h", ends_on_damage=True)],
        ),
        (
            f"{OLD} be poisoned and unconscious. It wakes up if it takes damage.",
            [Step(give="poisoned"), Step(give="unconscious", ends_on_damage=True)],
        ),
        (
            f"{OLD} be poisoned for 1 hour. If it fails by 5 or more, it is also unconscious.",
            [
                Step(give="poisoned", lasts="1h"),
                Step(say="If it failed by 5 or more: unconscious."),
            ],
        ),
        (
            f"{NEW} Its Hit Point maximum decreases by an amount equal to the damage taken.",
            [Step(drain="damage", until="long")],
        ),
        (
            f"{OLD} its hit point maximum is reduced by an amount equal to the damage taken.",
            [Step(drain="damage")],
        ),
        (f"{NEW} If it has 9 Hit Points or fewer, it has the Stunned condition.", []),
    ],
)
def test_a_failed_save(text, steps):
    (action,) = read(text).actions
    assert (list(action.on_failure), action.inflicts, action.on_hit) == (steps, "", ())


def test_only_a_part_of_the_damage_is_never_drained_as_the_whole():
    drain = "The target's hit point maximum is reduced by an amount equal to the acid damage."
    (action,) = read(f"{HIT} plus 2 (1d4) acid damage. {drain}").actions
    assert action.on_hit == (Step(drain="acid_damage"),)


def test_a_hold_in_place_of_damage_is_the_gms_choice():
    hold = "the tern can give it the Grappled condition (escape DC 9) instead of dealing damage."
    peck, grab = read(f"{HIT}. If the target is Tiny or smaller, {hold}").actions
    assert peck.on_hit == (Step(say="If Tiny or smaller: use Grappled (Peck)."),)
    assert grab.on_hit == (Step(give="grappled", escape=9),)


@pytest.mark.parametrize(
    ("text", "inflicts", "against", "qualities"),
    [
        (f"{OLD} be knocked prone.", "prone", (), ()),
        (f"{OLD} be poisoned.", "poisoned", ("poison",), ()),
        ("A DC 9 Con saving throw against disease or be poisoned.", "poisoned", ("disease",), ()),
        ("A DC 9 Wis saving throw against this magic or be charmed.", "charmed", (), ("magic",)),
        (f"{OLD} be magically charmed.", "charmed", ("magic",), ()),
    ],
)
def test_a_plain_condition_and_what_the_save_is_against(text, inflicts, against, qualities):
    (action,) = read(text).actions
    assert (action.inflicts, action.against_what, action.qualities) == (
        inflicts,
        against,
        qualities,
    )


@pytest.mark.parametrize(
    ("kind", "ranged"),
    [("Ranged Weapon", True), ("Melee or Ranged Weapon", False), ("Melee Spell", False)],
)
def test_ranged(kind, ranged):
    assert read(HIT.replace("Melee Weapon", kind)).actions[0].ranged is ranged


def test_the_spell_dc():
    assert read("It casts (spell save DC 13).", "Spellcasting").figures == {"dc": 13}


@pytest.mark.parametrize(
    "written",
    [
        "Sleight of Hand +6, Insight −1",
        {"sleight_of_hand": "+6", "Insight": -1, "other": [{}], "arcana": None},
        [{"Sleight of Hand": 6}, "Insight -1"],
    ],
)
def test_skills(written):
    assert skills_in(written) == {"sleight of hand": 6, "insight": -1}


@pytest.mark.parametrize(("campaign", "game"), [("5e-2024", "5e-2024"), ("bx", "5e")])
def test_a_stat_block_joins_the_campaigns_edition(tmp_path, bestiary, campaign, game):
    file = tmp_path / "tern.json"
    block = {"slug": "tern", "name": "Tern", "hit_points": 3, "skills": {"stealth": 4}}
    file.write_text(json.dumps(block))
    (monster,) = read_files([file], bestiary, campaign).monsters
    assert (monster.game, monster.skills) == (game, {"stealth": 4})
