import json

import pytest

from tracker.errors import TrackerError
from tracker.importers.files import read_files
from tracker.notation.damage import damage_text

JAB = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage."


def fenced(fields):
    return f"```statblock\n{fields}\n```\n"


def attacks(monster):
    return {a.name: (a.to_hit, damage_text(a.damage)) for a in monster.actions if a.damage}


def test_hit_points_may_be_dice(bring):
    (rook,) = bring({"a.md": fenced("name: Rook\nac: 12\nhp: 2d8 + 2")}).monsters
    assert (rook.hp, rook.hit_dice) == (11, "2d8+2")


@pytest.mark.parametrize(
    ("key", "kept"), [("extends", {"Scimitar", "Shortbow"}), ("monster", set())]
)
def test_extends_adds_to_the_first_parent_and_monster_replaces(bring, key, kept):
    fields = (
        f"name: Scout\n{key}: [Goblin, Ogre]\nsenses: [[Darkvision]] 90 ft.\n"
        f'condition_immunities: "[[Rules/Prone|prone]]"\nactions: [{{name: Jab, desc: "{JAB}"}}]'
    )
    (scout,) = bring({"a.md": fenced(fields)}).monsters
    assert (scout.hp, set(attacks(scout))) == (7, {"Jab", *kept})
    assert (scout.senses, scout.defences.conditions) == ("Darkvision 90 ft.", ("prone",))


def test_the_pathfinder_layout(bring):
    fields = """layout: Basic Pathfinder 1e Layout
name: Clinker
Monster_CR: 1/2
Monster_XP: 200
INI: -1
AC: 14, touch 9, flat-footed 14
HP: 9
HP_extra: fast healing 2
HD: 1d8+1d6+1
DR: 5/slashing
melee: 2 claws +3 (1d4+1)
pf1e_stats: [- (12 when solid), 8, None, 6, 10, 7]
known_spells:
  - {name: , desc: (CL 2)}
  - {name: 1st (4/day), desc: "grease, 2xsleep (DC13)"}"""
    (one,) = bring({"a.md": fenced(fields)}, "pf1").monsters
    assert (one.cr, one.xp, one.initiative_bonus, one.hit_dice) == ("1/2", 200, -1, "1d8+1d6+1")
    assert (one.level, one.regeneration.amount, list(one.scores)) == (
        2,
        2,
        ["dex", "int", "wis", "cha"],
    )
    assert {defence.type for defence in one.defences.resist} == {"bludgeoning", "piercing"}
    assert (one.actions[0].routine, attacks(one)) == (
        ("Claw",) * 2,
        {"Claw": (3, "1d4+1 slashing")},
    )
    assert one.casting[0].spells == {"level 1": "grease, sleep (2, DC 13)"}
    assert one.casting[0].slots == (4,)


@pytest.mark.parametrize(
    "fields",
    [
        "layout: BFRPG\nac: 3 [16]\nhit_dice: 7 (+6)\nattack: 2 horns, 1 tail\n"
        "damage: 1d4 horn, 2d8 tail\njds: [7, 8, 9, 10, 11]",
        "layout: OSE\nac: 3(16)\nhit_dice: 7D8\nthaco: 13 (+6)\njds: [7, 8, 9, 10, 11, (7)]\n"
        "actions:\n- name: 2x horns\n  desc: D20 to hit, 2 (1d4) damage\n"
        "- name: 1x tail\n  desc: D20 to hit, 9 (2d8) damage",
    ],
    ids=["BFRPG", "OSE"],
)
def test_the_old_school_layouts(bring, fields):
    (ox,) = bring({"Ox.md": fenced(fields)}, "bx").monsters
    assert (ox.ac, ox.level, ox.hp, list(ox.saves.values())) == (16, 7, 31, [7, 8, 9, 10, 11])
    assert ox.actions[0].routine == ("Horn", "Horn", "Tail")
    assert attacks(ox) == {"Horn": (6, "1d4"), "Tail": (6, "2d8")}


def test_front_matter_can_name_the_layout_of_another_game(bring):
    with pytest.raises(TrackerError, match="is not for 5e"):
        bring({"a.md": "---\nstatblock: Pathfinder 2e Creature Layout\nname: Imp\nhp: 9\n---\n"})


def test_a_whole_vault(tmp_path, bestiary):
    saved = {"hp": "16", "ac": 13, "actions": [{"name": "Jab", "desc": JAB}]}
    files = {
        ".obsidian/plugins/obsidian-5e-statblocks/data.json": json.dumps(
            {"monsters": [["Warden", saved], ["Newt", saved]], "layouts": []}
        ),
        "Monsters/Newt.md": fenced("name: Newt\nextends: Warden\nhp: 3"),
        "Templates/Monster.md": fenced("name: <% tp.file.title %>\nhp: {{hp}}"),
        "Sessions/1.md": fenced("monster: Goblin"),
        "Lists/inns.csv": "Name,Town\nThe Boot,Ely\n",
        "map.json": '{"pins": []}',
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    shares = []
    result = read_files([tmp_path], bestiary, "5e", shares.append)
    assert {one.name: one.hp for one in result.monsters} == {"Warden": 16, "Newt": 3}
    assert all(attacks(one) == {"Jab": (4, "1d6+2 piercing")} for one in result.monsters)
    assert not result.sheets and len(result.left_out) == 1  # The Newt that the note replaced.
    assert shares == sorted(shares) and shares[0] < 0.5 and shares[-1] == 1


def test_tetra_cube_totals_are_worked_out_and_not_taken_from_stale_text(bring):
    scores = {f"{name}Points": 14 for name in ("str", "dex", "con", "int", "wis", "cha")}
    desc = "_Melee Weapon Attack:_ [STR ATK] to hit. _Hit:_ [STR 2D6] slashing damage."
    crab = scores | {
        "name": "Crab",
        "size": "large",
        "hitDice": 4,
        "hpText": "4 (1d8)",
        "cr": "5",
        "armorName": "chain shirt",
        "shieldBonus": 2,
        "otherArmorDesc": "10",
        "sthrows": [{"name": "con"}],
        "damagetypes": [{"name": "cold", "type": "r"}],
        "actions": [{"name": "Claw", "desc": desc}],
    }
    (one,) = bring({"crab.monster": crab}).monsters
    assert (one.hp, one.ac, one.saves, one.defences.resist[0].type) == (30, 17, {"con": 5}, "cold")
    assert attacks(one) == {"Claw": (5, "2d6+2 slashing")}


OLD_PIKE = {"actionType": "mwak", "damage": {"parts": [["1d10 + @mod", "piercing"]]}}
NEW_PIKE = {
    "description": {"value": "<p>[[/attack extended]]. [[/damage extended]].</p>"},
    "damage": {"base": {"number": 1, "denomination": 10, "types": ["piercing"]}},
    "activities": {"a": {"type": "attack", "damage": {"includeBase": True}}},
}


def actor(pike, kind="npc"):
    system = {
        "abilities": {"str": {"value": 16, "proficient": 1}, "dex": {"value": 18}},
        "attributes": {"ac": {"calc": "default"}, "hp": {"max": 30}, "init": {"bonus": "@prof"}},
        "details": {"cr": 5},
        "traits": {"dr": {"value": ["cold", "slashing"], "bypasses": ["mgc"]}},
    }
    mail = {"equipped": True, "armor": {"value": 14, "dex": 2}, "type": {"value": "medium"}}
    items = [
        {"name": "Pike", "type": "weapon", "system": pike},
        {"name": "Mail", "type": "equipment", "system": mail},
    ]
    return {"name": "Guard", "type": kind, "system": system, "items": items}


@pytest.mark.parametrize("pike", [OLD_PIKE, NEW_PIKE])
def test_a_foundry_npc(bring, pike):
    (guard,) = bring({"a.json": actor(pike)}).monsters
    assert (guard.hp, guard.ac, guard.initiative_bonus, guard.saves) == (30, 16, 7, {"str": 6})
    assert [*map(str, guard.defences.resist)] == ["cold", "slashing unless magic"]
    assert attacks(guard) == {"Pike": (6, "1d10+3 piercing")} and guard.scores == {
        "str": 16,
        "dex": 18,
    }


def test_a_foundry_npcs_global_bonuses_and_own_immunities_are_not_lost(bring):
    given = actor(OLD_PIKE)
    given["system"]["bonuses"] = {"mwak": {"attack": "+2"}}
    given["system"]["traits"]["ci"] = {"value": ["prone"], "custom": "Charmed"}
    result = bring({"a.json": given})
    assert result.monsters[0].defences.conditions == ("prone", "charmed")
    assert any("global bonuses" in note for note in result.notes)


def test_a_foundry_character_is_no_monster(bring):
    with pytest.raises(TrackerError, match="Only NPCs"):
        bring({"a.json": actor(OLD_PIKE, "character")})


@pytest.mark.parametrize(
    ("sheet", "campaign", "game"),
    [
        ("Name,AC,HP,CR,XP\nEel,12,7,1/4,50", "pf1", "5e"),
        ("My list\n\nMONSTER;Armor Class;Hit Points\nEel;12;7 (2d6)", "pf1", "pf1"),
        ("Name,Type,AC,HP\nEel,beast,12,7", "5e-2024", "5e-2024"),
        ("Name,AC,HD,HP,THAC0,ML\nEel,7,2,7,18,8", "5e", "bx"),
        ("Name,CR,AC,Touch,HP,Melee\nEel,1,12,11,7,bite +2 (1d4)", "5e", "pf1"),
    ],
)
def test_a_sheet_of_monsters_and_its_game(bring, sheet, campaign, game):
    result = bring({"a.csv": sheet}, campaign)
    assert [(m.name, m.ac, m.hp, m.game) for m in result.monsters] == [("Eel", 12, 7, game)]
    assert not result.sheets


@pytest.mark.parametrize(
    "sheet",
    ["Name,Player,HP,CR\nEel,Jo,7,1", "Name,HP\n" + "".join(f"E{n},7\n" for n in range(51))],
    ids=range(2),
)
def test_a_sheet_that_could_hold_either_is_refused(bring, sheet):
    with pytest.raises(TrackerError, match='"Monster" or "Character"'):
        bring({"a.csv": sheet})


def test_a_row_for_an_unknown_game_is_left_out(bring):
    result = bring({"a.csv": "Monster,Game,HP,AC\nEel,pf1,7,12\nImp,GURPS,9,12"})
    assert [(m.name, m.game) for m in result.monsters] == [("Eel", "pf1")]
    assert len(result.left_out) == 1


def test_a_party_with_a_plural_heading_colours_and_scientific_numbers(bring):
    sheets = bring({"a.csv": "Players,Health\n\x1b[31mUna\x1b[0m,3.1E+01\n"}).sheets
    assert [(sheet.name, sheet.max_hp) for sheet in sheets] == [("Una", 31)]
