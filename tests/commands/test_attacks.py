import pytest

from tests.support.fights import fight, held, next_turns


@pytest.fixture
def table():
    """Ana, who has AC 12 and 100 HP, is up. Bo has the same."""
    table = fight(Ana=15, Bo=12)
    table.run("set party max=100 hp=100")
    return table


@pytest.fixture
def dragon(table):
    table.run('add "adult red dragon" init=10')
    return table


def uses(table, name, ability):
    return table[name].abilities[ability]["left"]


@pytest.mark.parametrize(
    ("words", "lost"),
    [
        ("rolled=6,3,5", 12),
        ("javelin rolled=6,3,5", 12),
        ("rolled=20,1,2,3,4", 14),
        ("adv rolled=2,6,1,1", 6),
        ("Greatclub disadvantage rolled=20,6,1,1", 6),
    ],
)
def test_a_hit_waits_to_be_applied(table, words, lost):
    table.run("add ogre init=1")
    assert f"To apply: {lost} to Ana." in table.run(f"attack ogre Ana {words}")
    assert table["Ana"].hp == 100
    table.run("apply")
    assert table["Ana"].hp == 100 - lost
    assert "No damage is waiting" in table.refused("apply")


@pytest.mark.parametrize(
    ("ac", "words"), [(12, "rolled=5"), (2, "rolled=1"), (12, "dis rolled=19,5")]
)
def test_a_miss_leaves_nothing_to_apply(table, ac, words):
    assert "miss" in table.run("add ogre init=1", f"set Ana ac={ac}", f"attack ogre Ana {words}")
    assert "No damage is waiting" in table.refused("apply")


def test_a_natural_20_hits_any_armour_and_counts_twice_on_the_dying(table):
    table.run("add goblin init=1", "set Ana ac=40 hp=0", "attack goblin Ana rolled=20,1,1", "apply")
    assert table["Ana"].death_saves["failures"] == 2


def test_a_pathfinder_critical_is_confirmed_and_doubles_the_bonus_too():
    table = fight("pf1", Ana=15)
    table.run("monster Brute hp=9 action=Axe hit=2 dmg=1d8+3", "add Brute init=1")
    assert "To apply: 4 to" in table.run("attack Brute Ana rolled=20,9,1")
    assert "To apply: 9 to" in table.run("attack Brute Ana rolled=20,10,1,2")


@pytest.mark.parametrize("drop", ["next", "dismiss", "end", "attack ogre Bo rolled=2"])
def test_damage_that_is_dropped_is_said_to_be(table, drop):
    table.run("add ogre init=1", "attack ogre Ana rolled=15")
    assert "Not applied: Ogre's Greatclub." in table.run(drop)
    assert "No damage is waiting" in table.refused("apply")


def test_a_multiattack_goes_round_its_targets_with_their_defences(dragon):
    bite, claws = "10,5,6,3,4", "10,1,2,10,6,6"
    dragon.run("set Ana resist=fire", f"attack dragon Ana,Bo rolled={bite},{claws}", "apply")
    assert (dragon["Ana"].hp, dragon["Bo"].hp) == (100 - 19 - 3 - 20, 100 - 11)


@pytest.mark.parametrize(("face", "lost"), [(10, 4 + 9), (11, 4 + 4)])
def test_a_save_against_a_bite_halves_only_its_poison(table, face, lost):
    table.run('add "giant spider" init=1', f"attack spider Ana rolled=15,1,4,5,{face}", "apply")
    assert table["Ana"].hp == 100 - lost


def test_a_breath_is_rolled_once_and_recharges_as_the_turn_starts(dragon):
    faces = ",".join(["3"] * 17 + ["4"])
    dragon.run("set Bo dex=14", f"attack dragon party fire rolled={faces},20,19", "apply")
    assert (dragon["Ana"].hp, dragon["Bo"].hp) == (45, 73)
    assert "0 uses of Fire Breath" in dragon.refused("attack dragon Ana breath")
    assert "not recharged" in dragon.run("next", "next rolled=4")
    next_turns(dragon, 2)
    dragon.run("next rolled=5")
    assert uses(dragon, "Adult Red Dragon", "Fire Breath") == 1


def test_players_own_saves_can_replace_the_trackers(dragon):
    faces = ",".join(["2"] * 18)
    dragon.run("set party dex=20", f"attack dragon party fire rolled={faces},20,1", "apply half=Bo")
    assert (dragon["Ana"].hp, dragon["Bo"].hp) == (64, 82)


def test_two_breaths_share_one_recharge(table):
    table.run('add "adult gold dragon" init=1', "attack dragon Ana weakening")
    assert "0 uses" in table.refused("attack dragon Ana fire")


def test_legendary_actions_have_costs_and_return_on_its_turn(dragon):
    dragon.run("attack dragon Ana wing", 'attack dragon Ana "tail attack" rolled=10,1,1', "apply")
    assert dragon["Ana"].hp == 90
    assert "0 uses of Legendary actions" in dragon.refused("use dragon detect")
    next_turns(dragon, 2)
    assert uses(dragon, "Adult Red Dragon", "Legendary actions") == 3


def test_a_legendary_resistance_turns_a_failed_save(dragon):
    dragon.run("save dragon dex 20 41 cold rolled=2")
    assert dragon["Adult Red Dragon"].hp == 256
    dragon.run("resist dragon", "apply")
    assert dragon["Adult Red Dragon"].hp == 236
    assert uses(dragon, "Adult Red Dragon", "Legendary Resistance") == 2


def test_a_monsters_reaction_is_used_once_a_round(table):
    table.run('add "bandit captain" init=1', "use captain parry")
    assert held(table, "Bandit Captain") == ["reacted"]
    assert "has used its reaction" in table.refused("use captain parry")


@pytest.mark.parametrize(
    ("words", "left"),
    [
        ("dex 15 21 fire", [9, 20, 25]),
        ("DEX DC 15 21 fire half", [9, 20, 25]),
        ("dexterity:15 21 fire none", [9, 30, 30]),
        ("dex 15 21 force", [9, 20, 20]),
        ("dex 15 force", [30, 30, 30]),
    ],
)
def test_many_save_against_one_roll(table, words, left):
    table.run("add Mook x3 hp=30 dex=14 init=1", "set m3 resist=fire")
    table.run(f"save foes {words} rolled=12,13,13")
    assert [table[f"Mook {number}"].hp for number in (1, 2, 3)] == left


def test_a_save_uses_the_stat_blocks_bonus(dragon):
    assert "7+13 = 20 against DC 20, saved" in dragon.run("save dragon con 20 rolled=7")


def test_a_troll_regenerates_unless_burnt_and_dies_only_then(table):
    table.run("add troll init=10", "dmg troll 30", "next", "next")
    assert table["Troll"].hp == 64
    table.run("dmg troll 4 fire", *["next"] * 3)
    assert table["Troll"].hp == 60
    table.run("dmg troll 70", *["next"] * 3)
    assert (table["Troll"].hp, table["Troll"].status) == (10, "up")
    table.run("dmg troll 10 acid", *["next"] * 3)
    assert table["Troll"].status == "dead"


def test_a_troll_heals_by_the_round_after_the_fight(table):
    table.run("add troll init=10", "dmg troll 50", "end", "pass 3r")
    assert table["Troll"].hp == 64
