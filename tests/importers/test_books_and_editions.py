"""A book's text for what is built in, editions side by side, spells, copies and the report."""

import json

import pytest

from tracker.content import rulesets
from tracker.content.library.entry_toml import faults
from tracker.importers.report import report
from tracker.notation.damage import read_damage
from tracker.notation.saves import Save
from tracker.views import stat_block

OLD = "Melee Weapon Attack: +4 to hit, a foe. Hit: 7 (2d4 + 2) piercing damage."
NEW = "Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Piercing damage."
BLAST = "All there make a Dexterity saving throw, and take {} fire damage on a failure, or half."


def wolf(text=OLD, **changes):
    record = {"slug": "w", "name": "Wolf", "hit_points": 11, "armor_class": 13}
    return record | {"actions": [{"name": "Bite", "desc": text}]} | changes


def spell(name, dice="8d6", **changes):
    record = {"name": name, "level": 3, "casting_time": "1 action", "desc": [BLAST.format(dice)]}
    return record | changes


def test_the_same_monster_gains_the_text_and_keeps_our_mechanics(bring, bestiary):
    (found,) = bring({"a.json": wolf()}).monsters
    bite = next(one for one in found.actions if one.name == "Bite")
    assert (bite.text, bite.inflicts) == (OLD, "prone")
    assert len(found.actions) == len(bestiary.packed("5e", "wolf").actions)


@pytest.mark.parametrize(
    "variant",
    [
        wolf(hit_points=12),
        wolf(OLD.replace("+4", "+5")),
        wolf(OLD.replace("2d4", "3d4")),
        wolf(OLD.replace("piercing", "cold")),
        wolf(damage_immunities="fire"),
        wolf(speed="90 ft."),
    ],
)
def test_a_variant_replaces_it(bring, variant):
    result = bring({"a.json": variant})
    (bite,) = result.monsters[0].actions
    assert (result.built_in, bite.inflicts, result.monsters[0].game) == (0, "", "5e")


@pytest.mark.parametrize("campaign", ["5e", "5e-2024", "pf1", "bx"])
def test_a_2024_file_never_overwrites_a_2014_monster(bring, campaign):
    wordless = wolf(name="Frog", actions=[])
    by_wording = bring({"a.json": [wolf(NEW), wordless]}, campaign).monsters
    by_source = bring({"a.json": wolf("", document__slug="srd-2024")}, campaign).monsters
    assert [one.game for one in by_wording + by_source] == ["5e-2024"] * 3


def test_both_editions_at_once(bring):
    result = bring({"a.json": wolf(), "b.json": wolf(NEW)}, "5e-2024")
    assert ([one.game for one in result.monsters], result.left_out) == (["5e", "5e-2024"], [])


def test_a_gms_own_creature_in_the_new_wording_stays_in_the_campaign(bring, bestiary):
    for _ in range(2):
        (found,) = bring({"a.json": wolf(NEW, name="Tern")}).monsters
        bestiary.own.change([found])
        assert found.game == "5e"


def test_spells(bring, bestiary):
    higher = "The damage increases by 2d4 for each slot level above 3rd."
    records = [
        spell("Fireball"),
        spell("Lightning Bolt", "9d6"),
        spell("Cinders", "5d4", higher_level=higher),
    ]
    same, changed, new = bring({"a.json": records}).spells
    assert same.damage == bestiary.spells.packed("5e", "fireball").damage
    assert same.text == BLAST.format("8d6")
    assert (changed.damage, changed.save) == (read_damage("9d6 fire"), Save("dex", 0, True))
    assert (new.damage[0].dice, new.unread, list(faults(new))) == ("{5+2*(slot-3)}d4", (), [])


def test_a_5etools_copy_of_a_built_in_monster_and_its_versions(bring, bestiary):
    mod = {"action": {"mode": "removeArr", "names": "Shortbow"}}
    porter = {"name": "Porter", "source": "Mine", "immune": ["fire"]}
    porter["_copy"] = {"name": "Goblin", "source": "MM", "_mod": mod}
    porter["_versions"] = [{"name": "Head Porter", "source": "Mine", "ac": [17]}]
    plain, head = bring({"a.json": {"monster": [porter]}}).monsters
    goblin = bestiary.packed("5e", "goblin")
    assert (plain.hp, plain.ac, plain.xp, plain.actions) == (7, 15, 50, goblin.actions[:2])
    assert (head.ac, head.defences.immune[0].type, head.actions) == (17, "fire", plain.actions)


def test_5etools_spell_lists(bring):
    lists = {"constant": ["{@spell fly}"], "restLong": {"2e": ["sleep"]}, "weekly": {"1": ["wish"]}}
    block = {"name": "Spellcasting", "headerEntries": ["Spell save {@dc 13}:"]} | lists
    record = {"name": "Tern", "source": "Mine", "str": 9, "hp": 5, "ac": 9, "alignment": ["C", "E"]}
    (tern,) = bring({"a.json": record | {"spellcasting": [block]}}).monsters
    assert tern.casting[0].spells == {"constant": "fly", "2/day": "sleep", "1/week": "wish"}
    assert (tern.casting[0].dc, tern.alignment) == (13, "chaotic evil")


def test_the_report_counts_its_problems_before_it_lists_them(bring, bestiary):
    records = [wolf("Golpe: +4, 1d8", name=f"Sapo {n}") for n in range(4)]
    records += [wolf(name="Tern", challenge_rating="high"), wolf(name="Auk", hit_points="?")]
    lines = report(bring({"a.json": records}), bestiary)
    assert lines[1:4] == [
        "1 entry left out.",
        "4 actions not fully read, and marked in the stat block.",
        "1 remark on single entries.",
    ]
    assert sum("+4, 1d8" in line for line in lines) == 4


def test_an_unread_action_shows_its_text_marked(bring, bestiary):
    (sapo,) = bring({"a.json": json.dumps(wolf("Golpe: +4, 1d8", name="Sapo"))}).monsters
    assert "Bite: [unread: +4, 1d8] Golpe: +4, 1d8" in stat_block.lines(sapo, rulesets.load("5e"))
