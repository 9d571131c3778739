"""The packs are held against their sources, and the comparison sees a wrong figure."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from scripts.compare_packs import __main__ as script
from scripts.compare_packs import checks, comparison, pack
from scripts.compare_packs.sources import srd
from tests.support.packs import all_spells, monsters
from tracker.notation.damage import Damage
from tracker.notation.saves import Save
from tracker.notation.values import GAMES

SHARED = Path(__file__).parents[3] / "shared"

FIREBALL = {
    "name": "Fireball",
    "level": 3,
    "concentration": False,
    "duration": "Instantaneous",
    "desc": ["8d6 fire. A Dexterity saving throw for half damage."],
    "higher_level": ["It increases by 1d6 for each slot level."],
}
OGRE = {
    "name": "Ogre",
    "hit_points": 59,
    "hit_points_roll": "7d10+21",
    "armor_class": [{"value": 11}],
    "xp": 450,
    "proficiencies": [],
    **dict(zip(srd.ABILITIES, (19, 8, 16, 5, 7, 7), strict=True)),
    "actions": [
        {"name": "Greatclub", "desc": "+6 to hit, for 2d8 + 4."},
        {"name": "Javelin", "desc": "+6 to hit, for 2d6 + 4."},
    ],
}


def named(entries, name):
    return next(entry for entry in entries if entry.name == name)


@pytest.fixture
def folder(tmp_path):
    """A book of one monster and one spell."""
    for path, record in {
        "samples/5e-bits/5e-SRD-Monsters.json": OGRE,
        "books/srd-5.1/5e-SRD-Spells.json": FIREBALL,
    }.items():
        (tmp_path / path).parent.mkdir(parents=True)
        (tmp_path / path).write_text(json.dumps([record]))
    return tmp_path


@pytest.mark.skipif(not (SHARED / "books").is_dir(), reason="needs the books")
def test_every_difference_from_the_sources_is_settled(capsys):
    status = script.main([str(SHARED)])
    assert (capsys.readouterr().out.splitlines()[:-1], status) == ([], 0)


@pytest.mark.parametrize(
    ("change", "kinds"),
    [
        ({}, []),
        ({"level": 4}, ["dice", "level", "scaled dice"]),
        ({"concentration": True}, ["concentration"]),
        ({"save": Save("dex")}, ["half"]),
        ({"save": Save("con", half=True)}, ["save"]),
        ({"damage": (Damage("8d6", "fire"),)}, ["scaled dice"]),
        ({"damage": (Damage("{slot+5}d8", "fire"),)}, ["dice", "scaled dice"]),
    ],
)
def test_a_wrong_figure_of_a_spell_is_found(folder, change, kinds):
    spell = replace(named(all_spells("5e"), "Fireball"), **change)
    ours = [pack.spell_entry(spell, pack.rules_of("5e"))]
    found = comparison.differences(list(srd.spells_2014(folder)), ours, True)
    assert [line.split(": ")[1] for line in found] == kinds


def test_dice_in_the_wrong_attack_are_found(folder):
    ogre = named(monsters("5e"), "Ogre")
    club, javelin = named(ogre.actions, "Greatclub"), named(ogre.actions, "Javelin")
    swapped = (replace(club, damage=javelin.damage), replace(javelin, damage=club.damage))
    ours = [pack.monster_entry(replace(ogre, actions=swapped), pack.rules_of("5e"))]
    assert list(comparison.differences(list(srd.monsters_2014(folder)), ours, True)) == [
        "Ogre: dice: source greatclub 2d8+4, javelin 2d6+4; pack -"
    ]


def test_it_fails_until_a_difference_is_settled(folder, monkeypatch, capsys):
    wrong = pack.monster_entry(replace(named(monsters("5e"), "Ogre"), ac=12), pack.rules_of("5e"))
    check = checks.Check("5e", "monsters", srd.monsters_2014, lambda _: [wrong])
    monkeypatch.setattr(script, "CHECKS", [check])
    monkeypatch.setattr(checks, "SETTLED", folder)
    line = "Ogre: ac: source 11; pack 12"
    (folder / "5e.toml").write_text("")
    assert script.main([str(folder)]) == 1
    assert capsys.readouterr().out.splitlines()[:-1] == [f"5e monsters: {line}"]
    (folder / "5e.toml").write_text(f'monsters."With a shield" = ["{line}"]')
    assert script.main([str(folder)]) == 0


def test_a_folder_without_the_sources_is_refused(tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        script.main([str(tmp_path)])
    assert "5e-SRD-Monsters.json" in capsys.readouterr().err


def test_the_counts_cover_every_entry(capsys):
    assert script.main(["--counts"]) == 0
    for game, row in zip(GAMES, capsys.readouterr().out.splitlines()[2:], strict=True):
        counts = [int(cell.replace(",", "")) for cell in row.split("|")[2:-1]]
        actions = sum(len(monster.actions) for monster in monsters(game))
        assert (sum(counts[:2]), sum(counts[2:])) == (len(all_spells(game)), actions)
        assert min(counts) > 0
