"""Notes as GMs write them for themselves, with no thought of the tracker."""

import pytest

from tests.support.adventures import load
from tests.support.table import Table
from tracker.views.phrases.rooms import hoard_text, trap_text

WANDERERS = "|d2|Encounter|\n|-|-|\n|1|2 orcs|\n|2|3 wolves|\n"


def in_a_room(folder, text, game="5e"):
    table = Table(game)
    report = load(table, folder, f"## 1. Room\n\n{text}\n")
    table.run("room 1")
    return table, report


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Two orcs snore. 300 sp and a torc (40 gp).", "300 sp; a torc worth 40 gp"),
        ("Inside: 45 pp and a +1 dagger.", "45 pp; a +1 dagger"),
        ("Inside 1,200 sp.", "1,200 sp"),
        ("Cup worth 120 gp, 20 sp, axe +1.", "20 sp; Cup worth 120 gp; axe +1"),
        ("One has a key and 23 gp.", "23 gp; a key"),
        ("Under the bed, 30 gp, guarded by a snake.", "30 gp"),
        ("A mirror (worth 25 gp) hangs on the wall.", "A mirror worth 25 gp"),
        ("The case holds a *wand of webs* (7 charges).", "a wand of webs (7 charges)"),
        ("Three orcs. Each orc carries 2d6 sp.", "6d6 sp"),
        ("The idol has ruby eyes (2 x 250gp).", "ruby eyes worth 500 gp"),
        ("The box holds 84 gp.\n\n**Treasure:** 84 gp", "84 gp"),
        ("> A heap of 900 gp glitters.", ""),
        ("She has a scimitar +4 (1d6) and drinks a potion of healing.", ""),
    ],
)
def test_treasure_that_plainly_lies_there_is_the_rooms(tmp_path, text, wanted):
    table, report = in_a_room(tmp_path, text)
    assert (hoard_text(table.state.here.hoard), "?" in report) == (wanted, False)


@pytest.mark.parametrize(
    "text",
    [
        "The guard takes a bribe of 20 gp.",
        "The reeve has a reward of 200 gp.",
        "A bed is 5 sp a night.",
        "The owlbear is worth 200 gp.",
        "The cub is worth 200 gp to a circus.",
        "She sells:\n\n- Rope (1 gp)",
        "Ale: 2 cp",
        "The scroll is hard to copy (2 hours, 50 gp).",
    ],
)
def test_a_price_or_a_reward_is_reported_and_not_taken(tmp_path, text):
    table, report = in_a_room(tmp_path, text)
    assert not table.state.here.hoard
    assert "? line" in report


@pytest.mark.parametrize(
    ("text", "types"),
    [
        ("4 goblins camp here. Treasure type R.", "RRRR"),
        ("2 ghouls. TT B.", "B"),
        ("Empty. Treasure: C", "C"),
        ("A lock of type B.", ""),
    ],
)
def test_a_treasure_type_needs_no_lead_in(tmp_path, text, types):
    table, _ = in_a_room(tmp_path, text, "bx")
    assert "".join(table.state.here.hoard.types) == types


@pytest.mark.parametrize(
    ("text", "odds", "minutes"),
    [
        ("Wandering monsters (1 in 6 every 30 minutes):", "1-in-6", 30),
        ("## Wandering monsters\nCheck every 3 turns, 2-in-6.", "2-in-6", 30),
        (
            "## Random Encounters\nEach hour, roll a d20. On 18 or higher, roll below.",
            "3-in-20",
            60,
        ),
        ("There is a 15% chance of an encounter per hour.", "15-in-100", 60),
        ("**Encounters:** 1:8 every other turn", "1-in-8", 20),
        ("## Wandering monsters\nRoll 1d6 every half hour: on a 1 or 2, one comes.", "2-in-6", 30),
        ("## Wandering monsters (twice a day)", "1-in-6", 720),
        ("The bell rings every 5 minutes, 3 in 6.", "1-in-6", 10),
    ],
)
def test_the_wandering_check_becomes_the_places(tmp_path, text, odds, minutes):
    table = Table("5e")
    load(table, tmp_path, f"# Fen\n\n{text}\n\n{WANDERERS}\n## 1. Gate\nMud.", "fen")
    place = table.state.place
    for time in (place.day, place.resting_night):
        assert (place.name, str(time), time.every) == ("fen", odds, minutes * 60)


def test_each_level_can_have_its_own_check_and_a_rooms_chance_is_not_one(tmp_path):
    table = Table("5e")
    load(
        table,
        tmp_path,
        "# Level 1\nWandering monsters: 1-in-8 every 2 turns.\n"
        "## 1. Gate\nNoise has a 5-in-6 chance each turn to draw wandering monsters.\n"
        "# Level 2\nWandering monsters: 3-in-8.\n## 2. Well\nWet.",
    )
    seen = []
    for key in "12":
        table.run(f"room {key}")
        seen.append((str(table.state.place.day), table.state.place.day.every))
    assert seen == [("1-in-8", 1200), ("3-in-8", 1200)]


@pytest.mark.parametrize(
    "text", ["1-in-6 each watch", "1-in-6 by day and 2-in-6 at night, every hour"]
)
def test_a_check_that_is_only_partly_read_is_reported(tmp_path, text):
    assert "? line 1" in load(Table("5e"), tmp_path, f"Wandering monsters: {text}.\n## 1. Gate")


@pytest.mark.parametrize(
    ("game", "text", "wanted"),
    [
        ("bx", "**Pit trap:** 10' deep, 2-in-6, 1d6 damage.", ["1d6 damage"]),
        ("bx", "A needle: save vs poison at +2 or die.", ["save against poison at +2 or dead"]),
        (
            "bx",
            "Save vs. spells or sleep for 2d4 turns.",
            ["save against spells or asleep for 2d4 turns"],
        ),
        ("bx", "Save vs petrification or turn to stone.", ["save against paralysis or petrified"]),
        ("bx", "A tripwire looses a spear (THAC0 17, 1d6).", ["+2 to hit, 1d6 damage"]),
        (
            "5e",
            "It deals 3d6 fire damage. A DC 13 Dex save halves it.",
            ["DC 13 dex half, 3d6 fire"],
        ),
        ("5e", "2d6 acid damage (Dex save for half, DC 12).", ["DC 12 dex half, 2d6 acid"]),
        (
            "5e",
            "DC 12 Con save. On a failure, 2d6 poison damage and poisoned for an hour. "
            "On a success, half, and the creature is deafened.",
            ["DC 12 con half, 2d6 poison, poisoned for 1h"],
        ),
        (
            "5e",
            "It takes 1 piercing damage and must make a DC 15 Con save or be poisoned.",
            ["1 piercing, DC 15 con or poisoned"],
        ),
        (
            "5e",
            "Dart trap: +8 to hit, 1d4 piercing, and a DC 15 Con save or 2d10 poison.",
            ["+8 to hit, 1d4 piercing plus 2d10 poison (DC 15 con)"],
        ),
        (
            "pf1",
            "Pit (1d6 falling damage); spikes (Atk +10 melee, 1d4+2); DC 20 Reflex avoids.",
            ["DC 20 ref, 1d6 damage", "+10 to hit, 1d4+2 damage"],
        ),
        ("pf1", "Fortitude DC 14 or 1d2 Con damage.", ["DC 14 fort or Con -1d2"]),
        ("5e", "Morale: when their chief dies, a DC 10 Wisdom save.", []),
        ("5e", "The orcs make a DC 10 Wisdom saving throw or flee.", []),
        ("5e", "The chief has +5 to hit, for 1d8 slashing damage.", []),
        ("bx", "Anyone who drinks heals 1d6 damage.", []),
    ],
)
def test_traps_in_other_words(tmp_path, game, text, wanted):
    table, _ = in_a_room(tmp_path, text, game)
    assert list(map(trap_text, table.state.here.traps)) == wanted


@pytest.mark.parametrize(
    ("game", "text", "wanted"),
    [
        ("bx", "3 goblins (hp 2, 4, 6) camp here.", {"Goblin": [2, 4, 6]}),
        (
            "bx",
            "2 orcs, hp 5 and 3, and skeletons (1/2/8 hp).",
            {"Orc": [5, 3], "Skeleton": [1, 2, 8]},
        ),
        ("5e", "3 goblins (hp 2, 4)", {"Goblin": [2, 4, 7]}),
        ("5e", "A ghoul and a ghast lurk in the niches.", {"Ghoul": [22], "Ghast": [36]}),
        ("5e", "A wolf and a goblin camp lie beyond.", {"Wolf": [11]}),
        ("pf1", "2 zombies rise.", {"Human Zombie": [12, 12]}),
        ("5e-2024", "2 goblins sit on a rug.", {"Goblin Warrior": [10, 10]}),
        ("bx", "Goblin Chief — HD 2 (12 HP), AC 5 [14]", {"Goblin Chief": [12]}),
        ("bx", "Priest of the Black Sun: AC 5, HD 2, hp 7", {"Priest of the Black Sun": [7]}),
        (
            "bx",
            "2 orcs (hp 1, 2) and their boss **Ulla** (MU 3, AC 9 [10], hp 8, THAC0 19, ML 8).",
            {"Orc": [1, 2], "Ulla": [8]},
        ),
        (
            "bx",
            "**2 Newts** (AC 7, HD 2, hp 9, 7, ML 8) with a **Bog Dog** (AC 6, HD 3, hp 14, ML 9).",
            {"Newt": [9, 7], "Bog Dog": [14]},
        ),
    ],
)
def test_who_is_in_a_room_and_with_what_hit_points(tmp_path, game, text, wanted):
    table, _ = in_a_room(tmp_path, text, game)
    table.run("deploy")
    found = {}
    for creature in table.state.in_order:
        found.setdefault(creature.kind, []).append(creature.max_hp)
    assert found == wanted


def test_a_class_and_level_give_a_stat_line_its_hit_dice(tmp_path):
    table, _ = in_a_room(tmp_path, "Here sits **Ulla** (F3, AC 4, hp 8, THAC0 19).", "bx")
    table.run("deploy")
    assert table.state.in_order[0].stats.level == 3


def test_two_rooms_keep_their_own_figures_for_one_name(tmp_path):
    table = Table("bx")
    rooms = (f"## {n}. Den\n2 Newts (AC 7, HD {n}, hp {n * 5}, ML 8)\n" for n in (1, 2))
    load(table, tmp_path, "".join(rooms))
    for key in (1, 2):
        table.run(f"room {key}", "deploy")
        assert [creature.hp for creature in table.state.in_order] == [key * 5] * 2


def test_a_plain_name_of_several_kinds_gets_a_suggestion(tmp_path):
    table, report = in_a_room(tmp_path, "2 spiders drop from above.", "pf1")
    assert not table.state.here.bands
    assert "Giant Spider or Phase Spider" in report


@pytest.mark.parametrize(
    ("game", "sheet", "figures", "xp"),
    [
        (
            "pf1",
            "Name,Class,Level,HP,AC,Touch,Flat-footed,CMB,CMD\nAna,Wizard,1,7,14,13,11,-1,12",
            {"touch": 13, "flat-footed": 11, "cmb": -1, "cmd": 12},
            0,
        ),
        ("bx", "Name,Class,HP,AC,THAC0,XP\nAna,Fighter,9,2,17,4200", {"thac0": 17}, 4200),
        ("5e", "Name,HP,AC\nAna,9,12\nBo,8,15", {}, 0),
    ],
)
def test_a_party_as_a_markdown_table_is_the_same_as_a_csv(tmp_path, game, sheet, figures, xp):
    header, *rows = (f"| {row.replace(',', ' | ')} |" for row in sheet.split("\n"))
    lines = ["# Us", "", header, "|-" * header.count(" |") + "|", *rows]
    (tmp_path / "us.md").write_text("\r".join(lines).replace("Ana", "**Ana**"))
    (tmp_path / "us.csv").write_text(sheet)
    from_note, from_csv = Table(game), Table(game)
    from_note.run(f'import "{tmp_path / "us.md"}"')
    from_csv.run(f'import "{tmp_path / "us.csv"}"')
    assert from_note.state.creatures == from_csv.state.creatures
    stats = from_note.state.in_order[0].stats
    assert (stats.figures, stats.xp) == (figures, xp)


def test_an_old_sheet_takes_no_xp_back(tmp_path):
    table, path = Table("5e"), tmp_path / "us.csv"
    path.write_text("Name,HP,XP\nAna,9,100")
    table.run(f'import "{path}"', "xp Ana 50", f'import "{path}"')
    assert table["Ana"].xp == 150


def test_importing_an_adventure_points_to_load(tmp_path):
    path = tmp_path / "fen.md"
    path.write_text("## 1. Gate\n2 orcs\n\n|Name|HP|\n|-|-|\n|Ug|5|\n|Og|6|\n## 2. Well\nWet.")
    assert "use load" in Table("5e").refused(f'import "{path}"')


@pytest.mark.parametrize(
    "text",
    [
        "A poison needle guards his desk.",
        "A tall tree shadows the path.",
        "A kitten bats at a string.",
        "A beast ravens in the dark.",
        "A hermit spies on the party.",
        "A boy scouts ahead.",
        "A parrot mimics voices.",
        "A peddler hawks his wares.",
        "One guards the door.",
        "Two men guard it.",
        "Two old women badger the party.",
        "Two men stand guard.",
        "The door has a wyvern arrow trap.",
    ],
)
def test_a_verb_or_a_traps_name_is_no_creature(tmp_path, text):
    table, report = in_a_room(tmp_path, text)
    assert not (table.state.here.bands or table.state.here.perhaps or "?" in report)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("A town guard watches the gate.", "Creatures: 1 × Guard."),
        ("Two guards the duke hired wait.", "Creatures: 2 × Guard."),
        ("A dozen guards wait.", "Creatures: 12 × Guard."),
        ("An ogre guards the door.", "Creatures: 1 × Ogre."),
        ("A few guards wait.", '"A few guards" gives no exact number.'),
        ("A kobold trap maker sits here.", "may be only part of a longer name."),
    ],
)
def test_the_same_words_as_nouns_are_creatures(tmp_path, text, wanted):
    assert in_a_room(tmp_path, text)[1].endswith(wanted)


def test_a_stat_lines_figures_are_no_unknown_creatures(tmp_path):
    text = "**Grusk** (AC 4 [15], HD 5, hp 28, Att 1 × axe (1d8+2), SV D10 W11 P12 B13 S14, ML 10)."
    assert in_a_room(tmp_path, text, "bx")[1].endswith("Creatures: 1 × Grusk.")


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("2 × 500 gp rubies", "2 rubies worth 1,000 gp"),
        ("two 50 gp pearls", "two pearls worth 100 gp"),
        ("3 x 100 gp gems", "3 gems worth 300 gp"),
        ("4 100gp gems", "4 gems worth 400 gp"),
        ("2 x 50 gold piece gems", "2 gems worth 100 gp"),
        ("two 50 g.p. pearls", "two pearls worth 100 gp"),
        ("a dozen 10 gp agates", "a dozen agates worth 120 gp"),
        ("a 1,000gp tapestry and 20 gp", "20 gp; a tapestry worth 1,000 gp"),
        ("a 500 gp ring of wishes", "a ring of wishes worth 500 gp"),
        ("3 rubies at 100 gp each", "3 rubies worth 300 gp"),
        ("ruby (100 gp) x3", "ruby × 3 worth 300 gp"),
        ("gems: 2 × 500 gp, 3 × 10 gp", "gems worth 1,030 gp"),
        ("Ruby - 500 gp", "Ruby worth 500 gp"),
        ("500 gp in gems", "gems worth 500 gp"),
        ("2 x 500 gp", "1,000 gp"),
        ("3 sacks of 100 gp each", "300 gp"),
        ("2d6 x 10 sp loose, 40 gp in a stone jar, a 50 gp pouch", "40 gp, 50 gp, 2d6*10 sp"),
        ("Sword +1, +3 vs undead", "Sword +1, +3 vs undead"),
        ("axe +1, +3 vs orcs and giants, +1 dagger", "axe +1, +3 vs orcs and giants; +1 dagger"),
        ("sword +1, flames on command, rope", "sword +1, flames on command; rope"),
    ],
)
def test_a_price_is_multiplied_and_a_swords_powers_stay_with_it(tmp_path, text, wanted):
    table, report = in_a_room(tmp_path, f"3 orcs.\n\nTreasure: {text}", "bx")
    assert (hoard_text(table.state.here.hoard), "?" in report) == (wanted, False)


def test_a_price_before_its_gem_needs_no_lead_in(tmp_path):
    table, _ = in_a_room(tmp_path, "The chest holds two 50 gp pearls.", "bx")
    assert hoard_text(table.state.here.hoard) == "two pearls worth 100 gp"


@pytest.mark.parametrize(
    "text", ["1d4 50 gp gems", "two 50 sp rings", "thirty 10 gp gems", "3 sacks of 100 gp"]
)
def test_a_price_that_is_not_worked_out_is_reported(tmp_path, text):
    assert "? line 3" in in_a_room(tmp_path, f"Treasure: {text}", "bx")[1]


GAS, PIT = "Poison gas: save versus poison or die", "10' pit (1d6 damage) lies in front of it"
DEATH = "save against poison or dead"
BLOCK = (
    "**Door Trap (CR 5)** XP 1,600\nType magic; Perception DC 28; Disable Device DC 28\n"
    "Trigger proximity (alarm); Duration 1d4 rounds; Reset none\nEffect "
)


@pytest.mark.parametrize(
    ("game", "text", "wanted"),
    [
        ("bx", f"{GAS}. A {PIT}.", [DEATH, "1d6 damage"]),
        ("bx", f"{GAS}; a {PIT}.", [DEATH, "1d6 damage"]),
        ("bx", f"A {PIT}. {GAS}.", ["1d6 damage", DEATH]),
        (
            "bx",
            f"{GAS}. A pit opens on 1-2. It has a 2-in-6 chance to trigger, for 1d6 damage.",
            [DEATH, "2-in-6 to trigger, 1d6 damage"],
        ),
        (
            "bx",
            "A dart trap (THAC0 17, 1d4). A spear trap (THAC0 15, 1d6).",
            ["+2 to hit, 1d4 damage", "+4 to hit, 1d6 damage"],
        ),
        (
            "bx",
            "Save vs breath or fall into a pit. The pit deals 2d6 damage.",
            ["save against breath, 2d6 damage"],
        ),
        (
            "5e",
            "DC 13 Dex save or fall prone. The rocks deal 2d6 damage, half on a success.",
            ["DC 13 dex half, 2d6 damage, prone"],
        ),
        (
            "5e",
            "Trap: +8 to hit, 1d4 piercing. The dart is poisoned: DC 15 Con save or 2d10 poison.",
            ["+8 to hit, 1d4 piercing plus 2d10 poison (DC 15 con)"],
        ),
        (
            "pf1",
            "The door has a wyvern arrow trap: Atk +15 ranged (1d6 plus wyvern poison/x3).",
            ["+15 to hit, 1d6/x3 damage, DC 17 fort or wyvern poison"],
        ),
        (
            "pf1",
            f"{BLOCK}spell effect (fireball, 6d6 fire damage, DC 14 Reflex save for half damage)",
            ["DC 14 ref half, 6d6 fire"],
        ),
        (
            "pf1",
            f"{BLOCK}Atk +10 melee (1 plus medium spider venom)",
            ["+10 to hit, 1 damage, DC 14 fort or medium spider venom"],
        ),
        ("pf1", f"{BLOCK}Atk +9 melee (1d8 plus 1d6 fire/×3)", ["+9 to hit, 1d8/x3 plus 1d6 fire"]),
        ("pf1", f"{BLOCK}poison gas (wyvern poison); never miss", ["DC 17 fort or wyvern poison"]),
        ("pf1", "Behind the pit is a vial of wyvern poison.", []),
    ],
)
def test_each_trap_has_its_own_harm_and_all_of_it(tmp_path, game, text, wanted):
    table, report = in_a_room(tmp_path, text, game)
    assert list(map(trap_text, table.state.here.traps)) == wanted
    assert "?" not in report


@pytest.mark.parametrize(
    ("game", "text", "words"),
    [
        ("bx", f"{GAS}. Those who save take 1d6 damage.", '"1d6 damage"'),
        ("bx", f"{GAS}. A pit (1d6).", '"1d6"'),
        ("pf1", f"{BLOCK}Atk +10 ranged (1d3 plus greenblood oil)", "greenblood oil"),
        ("pf1", f"{BLOCK}Atk +10 ranged (1d3 plus poison [deathblade])", "deathblade"),
        ("pf1", f"{BLOCK}Atk +10 ranged (1d3 plus wyvern poison, DC 20 Fort)", "are DC 17"),
        ("pf1", f"{BLOCK}Atk +2 ranged touch, 2d4 acid damage for 4 rounds", "for 4 rounds"),
        ("pf1", f"{BLOCK}Atk +10 melee, 1d4 spikes per target for 1d4+2 damage", "1d4 spikes"),
        ("pf1", f"{BLOCK}poison gas (insanity mist); never miss", "insanity mist"),
    ],
)
def test_what_a_trap_leaves_out_is_reported(tmp_path, game, text, words):
    (doubt,) = in_a_room(tmp_path, text, game)[1].split("?")[1:]
    assert words in doubt


def test_a_traps_poison_takes_hold_after_a_hit(tmp_path):
    table, _ = in_a_room(tmp_path, f"{BLOCK}Atk +15 ranged (1d6 plus wyvern poison/x3)", "pf1")
    table.run("add Ana pc hp=40 ac=12 con=14", "trap Ana rolled=10,4,2", "apply")
    assert table["Ana"].hp <= 36
    assert "wyvern poison" in {effect.name for effect in table.state.in_order[0].effects}
