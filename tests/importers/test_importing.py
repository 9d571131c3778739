import pytest

from tracker.errors import TrackerError
from tracker.importers.files import read_files
from tracker.model.action import Action
from tracker.notation.damage import Damage
from tracker.notation.defences import Defence
from tracker.storage.user_files import MAX_BYTES

COMPENDIUM = """<?xml version="1.0" encoding="UTF-8"?>
<compendium>
  <spell><name>Zap</name></spell>
  <monster>
    <name>Gull</name><size>T</size><ac>13 (feathers)</ac><hp>11 (2d8+2)</hp><dex>14</dex>
    <save>Dexterity +4</save><save>Con +3, Wis -1</save><immune>cold</immune><cr>1/4</cr>
    <action><name>Peck</name><recharge>D5</recharge><attack>|4|1d6+2</attack></action>
    <trait><name>Cry</name><text>Loud.</text><text>Very.</text><recharge>2/DAY</recharge></trait>
  </monster>
  <monster><name>Tern</name><hp>some</hp></monster>
</compendium>
"""
GULL = 'name = "Gull"\nhp = 11\n'


def test_fight_club(bring):
    result = bring({"birds.xml": COMPENDIUM})
    (gull,) = result.monsters
    assert (gull.size, gull.ac, gull.hp, gull.hit_dice, gull.initiative_bonus) == (
        "Tiny",
        13,
        11,
        "2d8+2",
        2,
    )
    assert gull.saves == {"dex": 4, "con": 3, "wis": -1}
    assert gull.defences.immune == (Defence("cold"),)
    assert gull.actions == (
        Action("Cry", "trait", uses=2, text="Loud. Very."),
        Action("Peck", to_hit=4, damage=(Damage("1d6+2"),), recharge=5),
    )
    assert result.left_out == [
        'birds.xml, monster 2 ("Tern"): hp is "some", which is not a whole number.'
    ]
    assert result.notes == ["birds.xml: not read: 1 <spell>."]


def test_toml_takes_the_campaigns_game_and_keeps_the_good_monsters(bring):
    result = bring({"a.toml": f'[[monster]]\n{GULL}[[monster]]\nname = "Tern"\nhpp = 3'}, "bx")
    assert [(monster.name, monster.game) for monster in result.monsters] == [("Gull", "bx")]
    assert result.left_out[0].startswith('a.toml, monster "Tern": there is no key "hpp".')


@pytest.mark.parametrize(
    "text",
    [
        GULL,
        COMPENDIUM,
        '{"slug":"g","name":"Gull","hit_points":3}',
        "```statblock\nname: Gull\nhp: 3",
    ],
)
def test_a_file_is_known_by_its_content_where_its_name_says_nothing(bring, text):
    assert [monster.name for monster in bring({"download.txt": text}).monsters] == ["Gull"]


def test_of_two_with_one_name_the_later_is_used_and_the_earlier_is_reported(bring):
    result = bring({"a.toml": GULL, "b.toml": 'name = "GULL"\nhp = 2'})
    assert [monster.hp for monster in result.monsters] == [2]
    assert result.left_out == ["a.toml: b.toml has that name too, and is used."]


def test_reading_saves_nothing(bring, bestiary):
    bring({"a.toml": GULL})
    assert bestiary.get("5e", "Gull") is None


def test_nothing_from_a_file_can_command_the_terminal(bring):
    record = {"slug": "g", "name": "Gull\x1b\ud800", "hit_points": 3, "armor_class": 9}
    result = bring({"a.json": [record, record | {"name": "A\x1b[2J\nB", "hit_points": "\x07?"}]})
    assert result.monsters[0].name == "Gull"
    assert result.left_out[0].isprintable()


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.json", '{"spells": [{"name": "Zap"}]}', "no creatures or spells in a layout"),
        ("a.json", "[]", "no creatures or spells in a layout"),
        ("a.json", '{"type": "npc", "system": {}, "items": []}', "actor for another game"),
        ("a.json", '[{"slug": "g", "hit_points": 3}]', "Nothing was imported. a.json, record 1"),
        ("a.json", '{\n"name": }', "not valid JSON: .* at line 2"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.json", " \n", "a.json is empty"),
        ("a.xml", "<compendium><monster>", "not valid XML"),
        ("a.xml", "<html/>", "no <monster>"),
        ("a.xml", '<!DOCTYPE c [<!ENTITY a "aa">]><c>&a;</c>', "defines XML entities"),
        ("a.md", "It rained.", "has no ```statblock block"),
        ("a.toml", "name = Gull", "not valid TOML"),
    ],
    ids=lambda text: text[:20],
)
def test_a_file_that_gives_nothing_is_an_error(bring, name, text, cause):
    with pytest.raises(TrackerError, match=cause):
        bring({name: text})


def test_files_that_cannot_be_opened(tmp_path, bestiary):
    (tmp_path / "old.csv").write_bytes("name\nÓrla".encode("cp1252"))
    with (tmp_path / "big.json").open("wb") as big:
        big.truncate(MAX_BYTES + 1)
    for name, cause in {
        "old.csv": "as UTF-8",
        "big.json": "50 MB",
        "no.csv": "Cannot read",
    }.items():
        with pytest.raises(TrackerError, match=cause):
            read_files([tmp_path / name], bestiary, "5e")
