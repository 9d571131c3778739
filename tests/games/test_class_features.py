"""What the classes' features cost, and the figures that they give at each level."""

import pytest

from tests.simulation.test_odds import story_of
from tests.support.table import Table
from tracker.rules.creatures import classes
from tracker.simulation import lab, planning
from tracker.simulation.jobs import Assumptions
from tracker.simulation.tactics import Tactics
from tracker.views.phrases.actions import action_text


def table_with(rules, known, *more):
    table = Table(rules)
    table.run(
        "place safe",
        f'add Ana pc hp=40/100 ac=10 class="{known}" dex=16 con=14 wis=16 cha=16',
        "add Bo pc hp=10/100 ac=10",
        "add Oaf hp=200 ac=10",
        *more,
    )
    return table


def names(table, who):
    return sorted(one["name"] for one in table[who].conditions)


def spent(table, who="Ana"):
    abilities = table[who].abilities.items()
    return {name: n["max"] - n["left"] for name, n in abilities if n["left"] < n["max"]}


def lost(table, who):
    return table[who].max_hp - table[who].hp


@pytest.mark.parametrize("rules", ["5e", "5e-2024", "pf1", "bx"])
def test_no_feature_only_ticks_a_counter(rules):
    for name in Table(rules).state.rules.classes.keys() - {"monster"}:
        table = table_with(rules, f"{name} 20")
        ana = table.state.party[0]
        actions = classes.actions(table.state.rules, ana)
        assert all(action_text(action) for action in actions)
        counted = [one.name for one in ana.features if not one.name.startswith("Slot")]
        for feature in dict.fromkeys([*counted, *(action.name for action in actions)]):
            said = table.run(f'use Ana "{feature}"')
            table.run("undo")
            bare = (f"Ana: {feature}.", "Ana: uses ")
            tells_more = [line for line in said.splitlines() if not line.startswith(bare)]
            aims = any(action.name == feature and action.harms for action in actions)
            assert tells_more or aims, (name, feature)


@pytest.mark.parametrize(
    ("rules", "known", "command", "gains", "cost"),
    [
        ("5e", "paladin 5", "attack Ana Bo lay total=7", (0, 7), {"Lay on Hands": 7}),
        ("5e-2024", "paladin 3/bard 2", "attack Ana Bo lay", (0, 15), {"Lay on Hands": 15}),
        ("5e", "paladin 5", "use Ana lay 5", (0, 0), {"Lay on Hands": 5}),
        ("5e-2024", "fighter 3/bard 2", "use Ana second rolled=6", (9, 0), {"Second Wind": 1}),
        ("5e", "bard 9", "attack Ana Bo song rolled=8", (0, 8), {}),
        (
            "5e-2024",
            "cleric 7",
            "attack Ana Bo divine rolled=8,8",
            (0, 19),
            {"Channel Divinity": 1},
        ),
        ("pf1", "cleric 5/bard 4", "use Ana channel rolled=1,2,3", (6, 6), {"Channel Energy": 1}),
        ("pf1", "cleric 1", "attack Ana Bo channel total=4", (0, 4), {"Channel Energy": 1}),
        ("pf1", "paladin 5", "attack Ana Bo lay rolled=6,6", (0, 12), {"Lay on Hands": 1}),
        ("pf1", "paladin 5", "use Ana channel rolled=1,1,1", (3, 3), {"Lay on Hands": 2}),
        ("pf1", "monk 7", "use Ana wholeness", (7, 0), {"Ki": 2}),
    ],
)
def test_healing(rules, known, command, gains, cost):
    table = table_with(rules, known, "dmg Oaf 50", command)
    assert (table["Ana"].hp - 40, table["Bo"].hp - 10) == gains
    assert (spent(table), table["Oaf"].hp) == (cost, 150)


@pytest.mark.parametrize(
    ("rules", "known", "action", "dealt", "cost"),
    [
        ("5e", "paladin 5", "divine smite rolled=8,8", 16, {"Slot 1": 1}),
        ("5e", "paladin 5", "divine smite 2 rolled=8,8,8", 24, {"Slot 2": 1}),
        ("5e-2024", "paladin 5", "smite rolled=8,8", 16, {"Paladin's Smite": 1}),
        ("5e-2024", "cleric 2", "harmful rolled=7,12", 10, {"Channel Divinity": 1}),
        ("5e-2024", "cleric 2", "harmful rolled=7,13", 5, {"Channel Divinity": 1}),
        ("5e-2024", "cleric 5", "turn rolled=8,8,8,13", 24, {"Channel Divinity": 1}),
        ("5e-2024", "cleric 5", "turn rolled=8,8,8,14", 0, {"Channel Divinity": 1}),
        ("pf1", "cleric 4/bard 6", "harm undead rolled=6,6,14", 12, {"Channel Energy": 1}),
        ("pf1", "cleric 4/bard 6", "harm the living rolled=6,6,15", 6, {"Channel Energy": 1}),
        ("pf1", "paladin 4", "harm undead rolled=6,6,14", 12, {"Lay on Hands": 2}),
        ("pf1", "paladin 6", "touch undead rolled=6,6,6", 18, {"Lay on Hands": 1}),
    ],
)
def test_harm(rules, known, action, dealt, cost):
    table = table_with(rules, known, f"attack Ana Oaf {action}")
    if table.state.pending:
        table.run("apply")
    assert (lost(table, "Oaf"), spent(table)) == (dealt, cost)


@pytest.mark.parametrize(
    ("rules", "known", "command", "effects", "cost"),
    [
        ("5e", "monk 5", "patient", ["dodging"], {"Ki": 1}),
        ("5e", "monk 5", "flurry", [], {"Ki": 1}),
        ("5e", "monk 5", "ki 3", [], {"Ki": 3}),
        ("5e", "monk 14", "diamond", [], {"Ki": 1}),
        ("5e", "monk 18", "empty", ["empty body"], {"Ki": 4}),
        ("5e-2024", "monk 2", "step", [], {"Focus Points": 1}),
        ("5e-2024", "monk 18", "superior", ["superior defense"], {"Focus Points": 3}),
        ("5e-2024", "paladin 3", "divine sense", ["divine sense"], {"Channel Divinity": 1}),
        ("5e-2024", "paladin 5", "faithful", [], {"Faithful Steed": 1}),
        ("5e", "bard 1", "bardic", [], {"Bardic Inspiration": 1}),
        ("5e", "cleric 10", "divine rolled=10", ["answered"], {"Divine Intervention": 1}),
        ("5e", "cleric 10", "divine rolled=11", [], {"Divine Intervention": 1}),
        ("pf1", "monk 4", "ki dodge", ["ki dodge"], {"Ki": 1}),
    ],
)
def test_what_a_use_costs_and_leaves(rules, known, command, effects, cost):
    table = table_with(rules, known, f"use Ana {command}")
    assert (names(table, "Ana"), spent(table)) == (effects, cost)


@pytest.mark.parametrize(
    ("rules", "known", "ability", "used", "command", "still_spent"),
    [
        ("5e-2024", "monk 5", "Focus Points", 4, "use Ana uncanny", 0),
        ("5e-2024", "barbarian 15", "Rage", 3, "use Ana persistent", 0),
        ("5e-2024", "sorcerer 7", "Sorcery Points", 7, "use Ana sorcerous", 4),
        ("5e-2024", "warlock 5", "Slot 3", 2, "use Ana magical", 1),
        ("5e-2024", "warlock 20", "Slot 5", 4, "use Ana magical", 0),
        ("5e", "warlock 20", "Slot 5", 4, "use Ana eldritch", 0),
        ("5e", "sorcerer 20", "Sorcery Points", 9, "rest short", 5),
    ],
)
def test_what_comes_back(rules, known, ability, used, command, still_spent):
    table = table_with(rules, known, "remove Oaf", f'use Ana "{ability}" x{used}', command)
    assert spent(table).get(ability, 0) == still_spent


@pytest.mark.parametrize(("known", "levels"), [("wizard 5", 3), ("wizard 2/cleric 9", 1)])
def test_arcane_recovery_says_how_many_levels_and_how(known, levels):
    said = table_with("5e", known).run("use Ana arcane")
    assert f"add up to {levels}," in said
    assert f"regain WHO slot {levels}" in said


@pytest.mark.parametrize(
    ("level", "monster", "is_destroyed"),
    [
        (4, "Zombie", False),
        (5, "Shadow", True),
        (7, "Ghoul", False),
        (8, "Ghoul", True),
        (13, "Wight", False),
        (14, "Wight", True),
        (17, "Ghost", True),
        (20, "Wraith", False),
        (20, "Lich", False),
        (20, "Goblin", False),
    ],
)
def test_destroy_undead_goes_by_challenge_rating(level, monster, is_destroyed):
    table = table_with("5e", f"cleric {level}", f"add {monster}")
    table.run(f"attack Ana {monster} turn rolled=1", "apply")
    assert (table[monster].hp == 0) == is_destroyed


def test_searing_does_not_end_the_turning():
    table = table_with("5e-2024", "cleric 5", "attack Ana Oaf turn rolled=1,1,1,1", "apply")
    assert (lost(table, "Oaf"), names(table, "Oaf")) == (3, ["turned"])


@pytest.mark.parametrize(("level", "sides"), [(4, 6), (5, 8), (10, 10), (20, 12)])
def test_an_inspiration_die_waits_until_it_is_named(level, sides):
    table = table_with("5e", f"bard {level}", "attack Ana Bo bardic", "save Bo wis 10")
    assert f"(d{sides}) = {1 + sides} " in table.run(
        f"save Bo wis 10 with=inspired rolled=1,{sides}"
    )
    assert not names(table, "Bo")


def test_favored_enemy_marks_the_quarry_without_a_slot():
    table = table_with(
        "5e-2024", "ranger 2", "action Ana bow hit=5 dmg=1", "attack Ana Oaf favored"
    )
    table.run("attack Ana Oaf bow rolled=10,6", "apply")
    assert (lost(table, "Oaf"), spent(table)) == (7, {"Favored Enemy": 1})


def test_a_tireless_ranger_sheds_exhaustion_in_a_short_rest():
    table = table_with("5e-2024", "ranger 10", "remove Oaf", "cond Ana exhaustion 2", "rest short")
    assert table.state.party[0].health.exhaustion == 1


@pytest.mark.parametrize(("rules", "level"), [("5e", 1), ("5e-2024", 15), ("pf1", 1)])
def test_no_spells_in_a_rage(rules, level):
    table = table_with(rules, f"barbarian {level}/wizard 1", "use Ana rage")
    table.refused("cast Ana mage armor")
    table.run("clear Ana rage", "cast Ana mage armor")
    assert spent(table)["Slot 1"] == 1


@pytest.mark.parametrize(("level", "rounds"), [(1, 6), (17, 0)])
def test_fatigue_lasts_twice_as_long_as_the_rage(level, rounds):
    table = table_with("pf1", f"barbarian {level}", "use Ana rage", "pass 2r", "clear Ana rage")
    dexterity = []
    for _ in range(7):
        dexterity.append(table["Ana"].scores["dex"])
        table.run("pass 1r")
    assert (dexterity.count(14), names(table, "Ana")) == (rounds, [])


@pytest.mark.parametrize(("known", "bonus"), [("bard 4/fighter 3", 1), ("bard 5", 2)])
def test_courage_is_at_the_bards_level_and_costs_a_round_a_turn(known, bonus):
    table = table_with("pf1", known, "action Bo axe hit=0 dmg=1", "use Ana inspire", "pass 2r")
    table.run(f"attack Bo Oaf axe rolled={10 - bonus}", "apply")
    assert (lost(table, "Oaf"), spent(table)) == (1 + bonus, {"Bardic Performance": 3})
    assert not names(table, "Oaf")


@pytest.mark.parametrize(
    "stop",
    [
        "clear Ana performing",
        "cond Ana stunned",
        "dmg Ana 45",
        "pass 7r",
        "use Ana bardic",
        "remove Ana",
    ],
)
def test_courage_ends_for_all_when_the_bard_stops(stop):
    table = table_with("pf1", "bard 1", "use Ana inspire", "pass 1r")
    assert names(table, "Bo") == ["inspire courage"]
    table.run(stop)
    assert not names(table, "Bo")


@pytest.mark.parametrize(("monster", "first", "second"), [("Lich", 11, 6), ("Gargoyle", 6, 6)])
def test_a_smite_is_for_one_foe_and_passes_its_reduction(monster, first, second):
    table = table_with(
        "pf1", "paladin 5", f"add {monster}", 'action Ana axe hit=9 dmg="1 slashing"'
    )
    table.run(f"attack Ana {monster} smite")
    for target in ("Oaf", monster, monster):
        table.run(f"attack Ana {target} axe rolled=15", "apply")
    assert (lost(table, "Oaf"), lost(table, monster)) == (1, first + second)


@pytest.mark.parametrize(("face", "effects"), [(15, ["stunned"]), (16, [])])
def test_stunning_fist(face, effects):
    table = table_with("pf1", "monk 4/fighter 2", f"attack Ana Oaf stunning rolled={face}", "apply")
    assert (names(table, "Oaf"), spent(table)) == (effects, {"Stunning Fist": 1})


@pytest.mark.parametrize(
    ("rules", "known", "before", "played"),
    [
        ("5e", "paladin", "dmg Bo 10", "uses Lay on Hands"),
        ("5e", "paladin", "remove Bo", "Ana's Divine Smite"),
        ("5e-2024", "paladin", "remove Bo", "uses Paladin's Smite"),
        ("5e-2024", "fighter", "remove Bo", "uses Second Wind"),
        ("pf1", "cleric", "dmg Bo 12", "Ana: Channel Energy"),
        ("pf1", "bard", "heal Bo 1", "Bo: inspire courage"),
    ],
)
def test_the_odds_play_it(rules, known, before, played):
    table = table_with(rules, f"{known} 5", "remove Oaf", "add ogre", "init Ana 30", before)
    assert played in story_of(table)


def test_in_the_odds_a_smite_follows_only_a_hit():
    table = table_with("5e", "paladin 5", "remove Oaf", "remove Bo", "add ogre ac=99")
    for number in range(5):
        story = story_of(table, number)
        assert story.count("Ana: Divine Smite") <= story.count("Ana's Longsword")


def test_in_the_lab_a_rage_and_a_song_stop_with_the_fight():
    table = table_with("pf1", "barbarian 9", "remove Oaf", "set Bo class=bard level=9", "add ogre")
    table.run("heal party full")
    state, bestiary = table.state, table.session.library.bestiary
    job = planning.for_lab(state, bestiary, [state.rules], {}, Assumptions(), 1, 1, 1).job
    seen = []
    tactics = Tactics(job.tables[0], job.kits[0], job.assumptions)
    lab.run_one(job, 0, tactics, 0, lambda _, step: seen.extend(step.state.party))
    for name in ("Rage", "Bardic Performance"):
        left = [feature.left for member in seen if (feature := member.feature(name))]
        assert 0 < min(left) < max(left)


@pytest.mark.parametrize(
    ("rules", "dice"), [("5e", "1d8+3"), ("5e-2024", "1d8+3"), ("pf1", "1d8"), ("bx", "1d8")]
)
def test_a_bow_adds_dex_to_its_damage_only_in_5e(rules, dice):
    table = table_with(rules, "fighter 3")
    table.run("set Ana dex=16", "action Ana Bow dmg=1d8 ranged")
    assert table.state.party[0].actions[-1].damage[0].dice == dice
