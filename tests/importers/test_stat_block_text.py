"""Mechanics found in sentences, which all the formats share."""

import pytest

from tracker.importers.reading.finishing import finished
from tracker.model.action import Action
from tracker.model.monster import Monster, Regeneration
from tracker.notation.damage import read_damage
from tracker.notation.saves import read_save

HIT = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage"
ATTACKS = (Action("Beak", text=HIT), Action("Talons", text=HIT), Action("Tail Spike", text=HIT))


def monster(*actions):
    return finished(Monster("Gull", 9, ac=10, actions=actions), [])


@pytest.mark.parametrize(
    ("text", "to_hit", "damage", "save"),
    [
        (HIT, 4, "1d6+2 piercing", ""),
        ("*Melee Attack Roll:* −1, reach 5 ft. 1 Cold damage.", -1, "1 cold", ""),
        (f"{HIT} plus 3 (1d6) acid damage.", 4, "1d6+2 piercing plus 1d6 acid", ""),
        (f"{HIT}, or 6 (1d8 + 2) piercing damage when diving.", 4, "1d6+2 piercing", ""),
        (f"{HIT}, plus 2 (1d4) acid damage if it had Advantage.", 4, "1d6+2 piercing", ""),
        (f"{HIT}. A DC 11 Strength saving throw avoids a fall.", 4, "1d6+2 piercing", "dc 11 str"),
        (
            f"{HIT}, and a DC 12 Constitution save: 7 (2d6) poison damage, or half as much.",
            4,
            "1d6+2 piercing plus 2d6 poison (dc 12 con half)",
            "",
        ),
        (
            "Dexterity Saving Throw: DC 18, all near. Failure: 9 (2d8) Fire damage. "
            "Success: Half damage.",
            None,
            "2d8 fire",
            "dc 18 dex half",
        ),
        ("A DC 9 Strength or Dexterity save, or 1d4 cold damage.", None, "1d4 cold", "dc 9 str"),
        ("Whenever it takes 10 damage, it squawks.", None, "", ""),
    ],
)
def test_attack_damage_and_save(text, to_hit, damage, save):
    (action,) = monster(Action("Peck", text=text)).actions
    assert action.to_hit == to_hit
    assert action.damage == read_damage(damage)
    assert action.save == (read_save(save) if save else None)


def test_a_save_does_not_cancel_damage_that_comes_before_it():
    text = "A dive adds 7 (2d6) piercing damage. A DC 11 Strength saving throw avoids a fall."
    dive, fall = monster(Action("Dive", text=text)).actions
    assert (dive.damage, dive.save) == (read_damage("2d6 piercing"), None)
    assert fall == Action("Dive (save)", save=read_save("dc 11 str"))


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("Cry (Recharge 5–6)", Action("Cry", recharge=5)),
        ("Cry (recharge 6).", Action("Cry", recharge=6)),
        ("Cry (3 / day)", Action("Cry", uses=3)),
        ("Cry (Recharges after a Short or Long Rest)", Action("Cry", uses=1, back="short")),
        ("Cry (Costs 2 Actions),", Action("Cry", cost=2)),
        ("Cry (Bird Form Only; Recharge 4-6)", Action("Cry (Bird Form Only)", recharge=4)),
    ],
)
def test_limits_in_a_heading(heading, expected):
    assert monster(Action(heading)).actions == (expected,)


@pytest.mark.parametrize(
    ("text", "routine"),
    [
        (
            "It makes three attacks: one with its beak and two with its talons.",
            "Beak,Talons,Talons",
        ),
        ("It makes two Talon attacks or three Beak attacks.", "Talons,Talons"),
        ("It makes two melee attacks or one Tail Spike attack.", "Beak,Beak"),
        ("It makes two attacks, only one of which can be a beak.", "Beak,Talons"),
        ("It makes two Beak attacks. It can replace one with a Tail Spike.", "Beak,Beak"),
        (
            "It uses its Tail Spike twice. It can also make a beak attack.",
            "Tail Spike,Tail Spike,Beak",
        ),
    ],
)
def test_multiattack(text, routine):
    multiattack = monster(Action("Multiattack", text=text), *ATTACKS).actions[0]
    assert ",".join(multiattack.routine) == routine


def test_two_breaths_become_two_actions():
    text = (
        "It picks one.\n**Salt Breath.** A DC 12 Dexterity saving throw, or 7 (2d6) acid damage."
        "\n**Fish Breath.** A DC 13 Constitution saving throw, or it reeks."
    )
    salt, fish = monster(Action("Breaths (Recharge 5-6)", text=text)).actions
    assert (salt.name, salt.recharge, salt.damage) == ("Salt Breath", 5, read_damage("2d6 acid"))
    assert (fish.name, fish.recharge, fish.save.dc, fish.damage) == ("Fish Breath", 5, 13, ())


def test_what_traits_and_legendary_actions_imply():
    gull = monster(
        Action("Legendary Resistance (2/Day, or 3/Day in Lair)", "trait"),
        Action("Magic Weapons", "trait", text="Its weapon attacks are magical."),
        Action(
            "Regeneration",
            "trait",
            text="It regains 5 hit points a turn. When it takes fire damage, this does not work.",
        ),
        ATTACKS[0],
        Action("Beak", "legendary", text="It makes one beak attack."),
    )
    assert (gull.legendary_resistances, gull.legendary_actions) == (2, 3)
    assert gull.regeneration == Regeneration(5, ("fire",))
    beak, again = gull.actions[-2:]
    assert beak.qualities == ("magic",)
    assert (again.name, again.routine) == ("Beak (legendary)", ("Beak",))
