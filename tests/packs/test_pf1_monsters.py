"""The hardest of Pathfinder's monsters, played with known dice."""

import pytest

from tests.support.table import Table


def meet(monster, level=8):
    """Ada has AC 10, and at level 8 Fort +11, Ref +2 and Will +2."""
    table = Table("pf1")
    table.run(
        "place safe",
        f"add Ada pc hp=200 ac=10 class=fighter level={level} str=14 dex=10 con=20",
        f'add "{monster}"',
    )
    return table


def conditions(table, name="Ada"):
    return {condition["name"] for condition in table[name].conditions}


def lost(table, ability):
    return sum(effect.losses.get(ability, 0) for effect in table.state.creatures[1].effects)


@pytest.mark.parametrize(
    ("monster", "attack", "faces", "damage"),
    [
        ("Vrock", "claw", "10,1,1", 2 + 5 + 6),
        ("Hill Giant", '"single greatclub"', "10,1,1", 2 + 10 + 6),
        ("Adult Red Dragon", "bite", "10,1,1", 2 + 15 + 15),
        ("Adult Red Dragon", "wing", "10,1", 1 + 5 + 5),
    ],
)
def test_power_attack_adds_by_the_kind_of_attack(monster, attack, faces, damage):
    table = meet(monster)
    table.run(f'attack "{monster}" Ada {attack} with="power attack" rolled={faces}', "apply")
    assert table["Ada"].hp == 200 - damage


def test_a_vrocks_spores_grow_until_they_are_blessed():
    table = meet("Vrock")
    table.run("attack Vrock Ada spores rolled=3", "apply", "pass 2r rolled=4,2")
    table.run("cond Ada bless", "pass 3r")
    assert table["Ada"].hp == 200 - 3 - 4 - 2


def test_a_vrock_has_one_try_at_summoning():
    table = meet("Vrock")
    table.run('use Vrock "summon vrock" rolled=36')
    table.refused('use Vrock "summon vrock" rolled=35')
    assert len(table.state.creatures) == 2


def test_a_devils_claws_pass_reduction_that_evil_does():
    table = meet("Bearded Devil")
    table.run("add Bo pc hp=50 ac=10 resist=10/evil")
    table.run("attack Bearded Bo claw rolled=10,1", "apply")
    assert table["Bo"].hp == 45


def test_a_poison_needs_its_saves_in_a_row():
    table = meet("Wyvern")
    table.run("attack Wyvern Ada sting rolled=10,1,1", "apply rolled=2")
    table.run("pass 1r rolled=19", "pass 1r rolled=1,3", "pass 1r rolled=19")
    assert "wyvern poison" in conditions(table)
    table.run("pass 1r rolled=19")
    assert (conditions(table), lost(table, "con")) == ({"ability damage"}, 5)


def test_a_purple_worms_venom_needs_three_saves():
    table = meet("Purple Worm")
    table.run("attack Purple Ada sting rolled=10,1,1,1", "apply", "pass 2r rolled=20,20")
    assert "purple worm venom" in conditions(table)
    table.run("pass 1r rolled=20")
    assert conditions(table) == {"ability damage"}


def test_poison_does_nothing_to_the_undead():
    table = meet("Wyvern")
    table.run("add Mummy", "attack Wyvern Mummy sting rolled=15,1,1", "apply")
    assert conditions(table, "Mummy") == set()


def test_a_ghouls_bite_calls_for_two_saves_and_its_fever_waits_a_day():
    table = meet("Ghoul")
    table.run("attack Ghoul Ada bite rolled=15,1,1", "apply rolled=1,2")
    assert {"paralyzed", "ghoul fever"} <= conditions(table)
    assert lost(table, "dex") == 0
    table.run("pass 1d rolled=1,2,2")
    assert (lost(table, "con"), lost(table, "dex")) == (2, 2)


def test_a_night_does_not_return_what_was_drained():
    table = meet("Wraith")
    table.run("attack Wraith Ada rolled=15,1,1,4", "apply")
    assert table["Wraith"].temp_hp == 5
    table.run("rest long")
    assert lost(table, "con") == 4


def test_a_spectre_feeds_on_two_levels():
    table = meet("Spectre")
    table.run("attack Spectre Ada rolled=15,1", "apply")
    assert (table["Ada"].max_hp, table["Spectre"].temp_hp) == (190, 10)


def test_a_shadow_kills_at_no_strength():
    table = meet("Shadow")
    for _ in range(3):
        assert table["Ada"].status == "up"
        table.run("attack Shadow Ada rolled=15,6", "apply")
    assert table["Ada"].status == "dead"


def test_a_grab_constricts_at_once():
    table = meet("Constrictor Snake")
    table.run("attack Constrictor Ada grab rolled=15,2", "apply")
    assert (table["Ada"].hp, conditions(table)) == (194, {"grappled"})


def test_the_swallowed_are_hurt_until_they_break_free():
    table = meet("Purple Worm")
    table.run("attack Purple Ada grab rolled=10", "apply")
    table.run("attack Purple Ada swallow rolled=10,1,1,1,1", "apply", "pass 1r rolled=1,1,1,1")
    assert (table["Ada"].hp, conditions(table, "Purple Worm")) == (200 - 16 - 22, set())
    table.run('attack Ada Purple "break free" rolled=20', "apply")
    assert conditions(table) == set()


@pytest.mark.parametrize(("level", "fear"), [(4, {"panicked"}), (5, {"shaken"}), (16, {"shaken"})])
def test_frightful_presence_goes_by_hit_dice(level, fear):
    table = meet("Adult Red Dragon", level)
    table.run("attack Adult Ada frightful rolled=1", "apply")
    assert conditions(table) == fear


def test_a_dragons_breaths_share_one_wait():
    table = meet("Young Silver Dragon")
    table.run("attack Young Ada paralyzing rolled=2,1", "apply")
    table.refused('attack Young Ada "breath weapon"')
    assert conditions(table) == {"paralyzed"}


@pytest.mark.parametrize(("swarm", "taken"), [("Spider Swarm", 0), ("Rat Swarm", 3)])
def test_a_blade_does_little_to_a_swarm(swarm, taken):
    table = meet(swarm)
    table.run(f'dmg "{swarm}" 6 slashing')
    assert table[swarm].max_hp - table[swarm].hp == taken


def test_a_barbed_devil_hurts_whoever_hits_it():
    table = meet("Barbed Devil")
    table.run("add Ogre", "attack Ogre Barbed greatclub rolled=20,1,1,1", "apply rolled=3")
    assert table["Ogre"].max_hp - table["Ogre"].hp == 9


@pytest.mark.parametrize(
    ("monster", "attack", "target", "taken"),
    [
        ("Grizzly Bear", "bite", "Xorn", 6),
        ("Grizzly Bear", "claw", "Xorn", 6),
        ("Boar", "gore", "Xorn", 0),
        ("Grizzly Bear", "bite", "Human Zombie", 6),
        ("Grizzly Bear", "bite", "Lich", 0),
    ],
)
def test_a_natural_weapon_is_of_all_its_types_against_reduction(monster, attack, target, taken):
    table = meet(monster)
    table.run(f'add "{target}"', f'attack "{monster}" "{target}" {attack} rolled=19,1', "apply")
    assert table[target].max_hp - table[target].hp == taken


def test_a_whirlwind_goes_on_hurting_whoever_it_carries():
    table = meet("Large Air Elemental")
    table.run("attack Large Ada whirlwind rolled=1,1", "apply rolled=1", "pass 1r rolled=2")
    assert table["Ada"].hp == 200 - 5 - 6


def test_true_seeing_is_not_fooled_by_displacement():
    table = meet("Glabrezu")
    table.run("cond Ada displacement", "attack Glabrezu Ada claw rolled=10,1", "apply")
    assert table["Ada"].hp == 189


def test_a_wraith_feeds_although_its_victim_saves():
    table = meet("Wraith")
    table.run("attack Wraith Ada rolled=15,1,20", "apply")
    assert (table["Wraith"].temp_hp, lost(table, "con")) == (5, 0)


def test_the_tarrasque_is_worth_all_its_xp():
    table = meet("Tarrasque")
    assert table.state.monsters[table.state.creatures[2].monster].xp == 1_638_400


@pytest.mark.parametrize(("monster", "after"), [("Viper", set()), ("Wolf", {"prone"})])
def test_the_legless_cannot_be_tripped(monster, after):
    table = meet(monster)
    if "To apply" in table.run(f"attack Ada {monster} trip rolled=20"):
        table.run("apply")
    assert conditions(table, monster) == after


@pytest.mark.parametrize(
    ("monster", "action", "faces", "is_spared"),
    [
        ("Mummy", "despair", "1,1", True),
        ("Sea Hag", "horrific", "1,1", True),
        ("Yeth Hound", "bay", "1,1,1", True),
        ("Hound Archon", "aura", "20", True),
        ("Hound Archon", "aura", "1", False),
    ],
)
def test_a_day_of_immunity_follows(monster, action, faces, is_spared):
    table = meet(monster)
    table.run(f'attack "{monster}" Ada {action} rolled={faces}')
    if table.state.pending:
        table.run("apply")
    assert [one.who for one in table.state.creatures[2].spares] == ([1] if is_spared else [])


def test_hit_points_gained_by_draining_last_an_hour():
    table = meet("Wight")
    table.run("attack Wight Ada slam rolled=15,1", "apply", "pass 59m")
    assert table["Wight"].temp_hp == 5
    table.run("pass 1m")
    assert table["Wight"].temp_hp == 0


def test_a_bebiliths_claws_pass_a_demons_reduction():
    table = meet("Bebilith")
    table.run("add Vrock")
    before = table["Vrock"].hp
    table.run("attack Bebilith Vrock claw rolled=15,1,1", "apply")
    assert before - table["Vrock"].hp == 2 + 9


@pytest.mark.parametrize(("choice", "dealt"), [("", 12), ("with=aligned-evil", 2)])
def test_an_aligned_weapon_passes_the_reduction_that_it_names(choice, dealt):
    table = meet("Vrock")
    table.run("add Ogre", "add Cora pc hp=20 class=cleric level=5 wis=16")
    table.run('cast Cora "align weapon" Ogre')
    before = table["Vrock"].hp
    table.run(f"attack Ogre Vrock greatclub {choice} rolled=19,2,3", "apply")
    assert before - table["Vrock"].hp == dealt
