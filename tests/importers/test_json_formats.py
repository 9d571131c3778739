import json

import pytest

from tracker.notation.damage import read_damage
from tracker.notation.defences import Defence

PECK = "Melee Weapon Attack: +4 to hit, one target. Hit: 5 (1d6 + 2) piercing damage."
WARD = "bludgeoning, piercing, and slashing from nonmagical attacks"
SCORES = {"strength": 8, "dexterity": 14, "constitution": 12}
ACTIONS = [{"name": "Peck (Recharge 5-6)", "desc": PECK}]
COMMON = {"name": "Gull", "hit_points": 11, "hit_dice": "2d8+2", "challenge_rating": 0.25}

BITS = (
    COMMON
    | SCORES
    | {
        "index": "gull",
        "hit_points_roll": "2d8+2",
        "armor_class": [{"type": "natural", "value": 11}, {"type": "armor", "value": 13}],
        "proficiencies": [{"value": 4, "proficiency": {"index": "saving-throw-dex"}}],
        "damage_resistances": ["cold", WARD],
        "actions": [{"name": "Peck", "desc": PECK, "usage": {"min_value": 5}}],
    }
)
V1 = COMMON | SCORES | {"armor_class": 13, "dexterity_save": 4, "wisdom_save": None}
V1 |= {"damage_resistances": f"cold; {WARD}"}
V2 = COMMON | {
    "key": "gull",
    "armor_class": 13,
    "ability_scores": SCORES,
    "saving_throws": {"dexterity": 4},
    "resistances_and_immunities": {"damage_resistances_display": f"cold; {WARD}"},
    "actions": [{"name": "Peck", "desc": PECK, "usage_limits": {"type": "RECHARGE", "param": 5}}],
}
V2_CREATURE = {
    "model": "api_v2.creature",
    "pk": "gull",
    "fields": COMMON
    | {f"ability_score_{name}": score for name, score in SCORES.items()}
    | {"armor_class": 13, "saving_throw_dexterity": 4, "challenge_rating": "0.250"}
    | {"damage_resistances": ["cold", "piercing"], "nonmagical_attack_resistance": True},
}
V2_ACTION = {
    "model": "api_v2.creatureaction",
    "pk": "gull-peck",
    "fields": ACTIONS[0] | {"parent": "gull", "legendary_action_cost": 2},
}
INITIATIVE = {
    "Name": "Gull",
    "HP": {"Value": 11, "Notes": "(2d8+2)"},
    "AC": {"Value": 13},
    "Abilities": {"Str": 8, "Dex": 14, "Con": 12},
    "Saves": [{"Name": "Dex", "Modifier": 4}],
    "Challenge": "1/4",
    "DamageResistances": ["cold", *WARD.split(", ")],
    "Actions": [{"Name": "Peck", "Content": PECK, "Usage": "Recharge 5-6"}],
}
TAGGED = "{@atk mw} {@hit 4} to hit, one target. {@h}5 ({@damage 1d6 + 2}) piercing damage."
TOOLS = {
    "name": "Gull",
    "source": "Coast",
    "ac": [{"ac": 13, "from": ["feathers"]}, 15],
    "hp": {"average": 11, "formula": "2d8 + 2"},
    "str": 8,
    "dex": 14,
    "con": 12,
    "int": None,
    "wis": {"special": "as its owner"},
    "save": {"dex": "+4"},
    "cr": {"cr": "1/4", "lair": "1"},
    "resist": [
        "cold",
        {"resist": ["bludgeoning", "piercing", "slashing"], "note": "from nonmagical attacks"},
    ],
    "action": [{"name": "Peck {@recharge 5}", "entries": [TAGGED]}],
}


@pytest.mark.parametrize(
    "document",
    [
        BITS,
        [BITS],
        {"data": {"monsters": [BITS]}},
        {key.upper(): value for key, value in (BITS | {"hit_points": "11"}).items()},
        {"results": [V1 | {"slug": "gull", "actions": ACTIONS, "reactions": None}]},
        [{"model": "api.monster", "fields": V1 | {"actions_json": json.dumps(ACTIONS)}}],
        V2,
        [V2_ACTION, V2_CREATURE],
        INITIATIVE,
        {"Creatures": ["a"], "Creatures.a": INITIATIVE, "Spells.b": {"Name": "Zap"}},
        {"ImprovedInitiative.Creatures.a": json.dumps(INITIATIVE)},
        {"monster": [TOOLS]},
    ],
)
def test_every_layout_gives_the_same_gull(bring, document):
    result = bring({"gull.json": document})
    (gull,) = result.monsters
    assert result.left_out == result.notes == []
    assert (gull.name, gull.hp, gull.hit_dice, gull.ac, gull.initiative_bonus) == (
        "Gull",
        11,
        "2d8+2",
        13,
        2,
    )
    assert (gull.cr, gull.xp, gull.saves) == ("1/4", 50, {"dex": 4})
    assert gull.scores == {"str": 8, "dex": 14, "con": 12}
    assert gull.defences.resist == (Defence("cold"), Defence("physical", unless=("magic",)))
    (peck,) = gull.actions
    assert (peck.name, peck.to_hit, peck.recharge, peck.cost) == ("Peck", 4, 5, 1)
    assert (peck.damage, peck.text) == (read_damage("1d6+2 piercing"), PECK)


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (BITS | {"name": "Tern", "hit_points": "lots"}, ' ("Tern"): hit_points is "lots"'),
        (BITS | {"name": "Tern", "actions": [7]}, ' ("Tern"): an entry of actions is "7"'),
        (BITS | {"name": "Tern", "hit_points_roll": "2000d8"}, "1,000 dice"),
        (BITS | {"name": "Tern", "hit_points": -4}, "hp is -4"),
        (BITS | {"name": None}, ": it has no name."),
        ({"name": "Tern"}, ' ("Tern"): it has no hit points.'),
        ("Tern", ': "Tern" is not a stat block.'),
    ],
)
def test_two_good_monsters_and_a_broken_one(bring, broken, cause):
    result = bring({"birds.json": [BITS, broken, BITS | {"name": "Skua"}]})
    (line,) = result.left_out
    assert [monster.name for monster in result.monsters] == ["Gull", "Skua"]
    assert line.startswith("birds.json, record 2") and cause in line


def test_a_broken_record_is_named_where_records_are_kept_by_key(bring):
    result = bring({"birds.json": {"version": 2, "gull": BITS, "tern": {"name": "Tern"}}})
    assert [monster.name for monster in result.monsters] == ["Gull"]
    assert result.left_out == ['birds.json, "tern" ("Tern"): it has no hit points.']


def test_a_defence_that_is_not_understood_is_reported_and_the_others_stay(bring):
    result = bring({"a.json": BITS | {"damage_resistances": ["cold", "whatever it last ate"]}})
    assert result.monsters[0].defences.resist == (Defence("cold"),)
    assert result.notes == [
        'a.json ("Gull"): the defence "whatever it last ate" was not understood.'
    ]


def test_a_known_fault_is_corrected_only_in_the_faulty_copy(bring):
    basilisk = V1 | {"slug": "basilisk", "name": "Basilisk", "armor_class": 12}
    result = bring({"a.json": basilisk | {"hit_points": 52}})
    assert result.monsters[0].ac == 15 and "corrected to 15" in result.notes[0]
    assert bring({"a.json": basilisk}).monsters[0].ac == 12


def test_open5e_fixtures_join_across_files_and_say_what_is_missing(bring):
    stray = V2_ACTION | {"fields": {"name": "Dive", "parent": "tern"}}
    result = bring({"actions.json": [V2_ACTION, stray], "creatures.json": [V2_CREATURE]})
    assert [action.name for action in result.monsters[0].actions] == ["Peck"]
    assert "1 action of creatures that are not in these files" in result.left_out[0]
    assert "have no actions" in bring({"creatures.json": [V2_CREATURE]}).notes[0]


def test_an_improved_initiative_monsters_skills(bring):
    skills = [{"Name": "Sleight of Hand", "Modifier": 4}, {"Name": "Stealth", "Modifier": "?"}]
    (gull,) = bring({"gull.json": INITIATIVE | {"Skills": skills}}).monsters
    assert gull.skills == {"sleight of hand": 4}


def test_an_improved_initiative_character(bring):
    block = INITIATIVE | {"Player": "player", "Type": "Elf Rogue", "Challenge": "2"}
    saved = {"Name": "Ana", "CurrentHP": 6, "StatBlock": block | {"InitiativeModifier": 5}}
    (ana,) = bring({"export.json": {"PersistentCharacters.a": saved}}).sheets
    assert (ana.name, ana.hp, ana.max_hp, ana.initiative_bonus, ana.hit_dice) == (
        "Ana",
        6,
        11,
        7,
        {8: 2},
    )


def copy(name, of="Gull", **changes):
    return {
        "name": name,
        "source": "Coast",
        "_copy": {"name": of, "source": "Coast", "_mod": changes},
    }


def test_a_5etools_copy_inherits_from_another_file(bring):
    tern = copy(
        "Tern",
        action=[
            {"mode": "prependArr", "items": {"name": "Dive", "entries": ["It dives."]}},
            {"mode": "replaceTxt", "replace": "PIERCING", "with": "cold", "flags": "i"},
            {"mode": "scalarAddHit", "scalar": 1},
        ],
    )
    result = bring({"a.json": {"monster": [tern | {"ac": [9]}]}, "b.json": {"monster": [TOOLS]}})
    tern, gull = result.monsters
    assert (tern.ac, tern.hp, [one.name for one in tern.actions]) == (9, 11, ["Dive", "Peck"])
    assert (tern.actions[1].damage[0].type, gull.actions[0].damage[0].type) == ("cold", "piercing")
    assert '"scalarAddHit" to its copy was not applied' in result.notes[0]


def test_5etools_copies_that_cannot_be_made(bring):
    swelling = [{"mode": "replaceTxt", "replace": "e", "with": "e" * 100}] * 9
    copies = [copy("A", "Auk"), copy("B", "B"), copy("C", action=swelling)]
    missing, circle, huge = bring({"a.json": {"monster": [TOOLS, *copies]}}).left_out
    assert 'copies "Auk"' in missing and "circle" in circle and "1,000,000 characters" in huge


def test_5etools_2024_tags_initiative_and_lair(bring):
    gust = "{@actSave dex} {@dc 14}. {@actSaveFail} 7 ({@damage 2d6}) Cold damage."
    gull = TOOLS | {"initiative": {"proficiency": 2}, "legendaryGroup": {"name": "Cliff"}}
    lair = {"name": "Cliff", "lairActions": ["Pick one:", {"type": "list", "items": [gust]}]}
    lairs = {"legendaryGroup": [lair, {"name": "Beach"}]}
    result = bring({"a.json": {"monster": [gull]}, "lairs.json": lairs})
    (gull,) = result.monsters
    assert result.left_out == []
    gust = gull.actions[-1]
    assert (gull.initiative_bonus, gust.kind, gust.save.dc) == (6, "lair", 14)
    assert gust.damage == read_damage("2d6 cold")
