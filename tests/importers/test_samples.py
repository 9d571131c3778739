"""Real files from other tools. They are not ours to ship, so these tests skip without them."""

from pathlib import Path

import pytest

from tracker.errors import TrackerError
from tracker.importers.files import read_files
from tracker.importers.reading import intake

SAMPLES = Path(__file__).parents[3] / "shared" / "samples"
SRD = "5e-bits/5e-SRD-Monsters.json"
SRD_2024 = "open5e/v2-srd-2024"

pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample files are absent")


@pytest.fixture
def sample(bestiary):
    return lambda names: read_files([SAMPLES / name for name in names.split()], bestiary, "5e")


@pytest.mark.parametrize(
    ("files", "name", "figures"),
    [
        (SRD, "Goblin", (15, 7, 2)),
        (SRD, "Azer", (17, 39, 1)),
        ("open5e/v1-api-page.json", "Aboleth", (17, 135, -1)),
        ("open5e/v1-fixture-goblin.json", "Goblin", (15, 7, 2)),
        ("open5e/v2-api-goblin.json", "Goblin", (15, 7, 2)),
        ("open5e/v2-srd-2024/Creature.json", "Adult Black Dragon", (19, 195, 12)),
        ("improved-initiative/goblin.json", "Goblin", (15, 7, 2)),
        ("improved-initiative/lich.json", "Lich", (17, 135, 3)),
        ("fightclub/srd-excerpt.xml", "Mage", (12, 40, 2)),
        ("obsidian/ancient-black-dragon.md", "Ancient Black Dragon", (22, 367, 2)),
        ("obsidian/override.md obsidian/ancient-black-dragon.md", "Paarthurnax", (22, 367, 2)),
        ("obsidian/extends.md", "Paarthurnax", (22, 367, 2)),
        ("obsidian/bfrpg-goblin.md", "Goblin", (14, 3, 0)),
    ],
)
def test_monsters(sample, files, name, figures):
    result = sample(files)
    (monster,) = [one for one in result.monsters if one.name == name]
    assert (monster.ac, monster.hp, monster.initiative_bonus) == figures
    assert result.left_out == []


@pytest.mark.parametrize(
    ("file", "name", "figures"),
    [
        ("improved-initiative/sample_players.json", "Gregorr", (17, 12, None, -1)),
        ("improved-initiative/full-export-assembled.json", "Underfoot", (14, 9, 6, 3)),
        ("party-csv/party-model-written.csv", "Órla Fenwhistle", (12, 27, None, 2)),
    ],
)
def test_characters(sample, file, name, figures):
    result = sample(file)
    (sheet,) = [one for one in result.sheets if one.name == name]
    assert (sheet.ac, sheet.max_hp, sheet.hp, sheet.initiative_bonus) == figures
    assert result.left_out == []


def test_5etools(sample):
    result = sample("5etools/bestiary-model-written.json")
    tyrant = result.monsters[1]
    assert (tyrant.name, tyrant.ac, tyrant.hp, tyrant.initiative_bonus) == (
        "Kiln Tyrant",
        17,
        114,
        2,
    )
    assert "Ditch Skulker Echo" in result.left_out[0] and "not a number" in result.left_out[0]


def test_every_2024_attack_has_its_bonus(sample):
    monsters = sample("open5e/v2-srd-2024").monsters
    attacks = [a for one in monsters for a in one.actions if "Attack Roll: +" in a.text]
    assert len(monsters) == 331 and len(attacks) >= 390
    assert all(attack.to_hit is not None for attack in attacks)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("party-csv/players-headerless.csv", "no header"),
        ("5e-bits/5e-SRD-Conditions.json", "no creatures"),
    ],
)
def test_refusals(sample, file, cause):
    with pytest.raises(TrackerError, match=cause):
        sample(file)


@pytest.mark.parametrize(
    ("file", "game", "least"),
    [
        (SRD, "5e", 322),
        (SRD_2024, "5e-2024", 329),
        ("../books/srd-5.1/5e-SRD-Spells.json", "5e", 319),
        ("../books/srd-5.2/Spell.json", "5e-2024", 339),
    ],
)
def test_a_book_brings_its_text_to_its_own_edition(sample, file, game, least):
    result = sample(file)
    assert result.built_in >= least
    assert {one.game for one in (*result.monsters, *result.spells)} == {game}


@pytest.mark.parametrize(("file", "game"), [(SRD, "5e"), (SRD_2024, "5e-2024")])
def test_the_books_text_is_read_as_the_packs_have_it(sample, bestiary, monkeypatch, file, game):
    monkeypatch.setattr(intake, "with_our_mechanics", lambda *_: None)
    pairs = [
        (read, ours)
        for monster in sample(file).monsters
        if (packed := bestiary.packed(game, monster.name))
        for read in monster.actions
        for ours in packed.actions
        if ours.name in (read.name, read.name.partition(" (")[0])
        and (ours.to_hit is not None or ours.save)
    ]
    agreeing = [
        (read.to_hit, read.damage, read.save) == (ours.to_hit, ours.damage, ours.save)
        for read, ours in pairs
    ]
    assert len(pairs) > 600 and sum(agreeing) >= 0.97 * len(pairs)
