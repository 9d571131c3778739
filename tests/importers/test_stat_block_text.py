"""Mechanics found in sentences, which all the formats share."""

import pytest

from tracker.importers.reading.finishing import finished
from tracker.model.action import Action
from tracker.model.definition import Step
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
    text = "It deals 7 (2d6) piercing damage. A DC 11 Strength saving throw avoids a fall."
    (dive,) = monster(Action("Dive", text=text)).actions
    assert (dive.damage, dive.save) == ((), read_save("dc 11 str"))
    assert dive.on_hit == (Step(damage="2d6", type="piercing"),)


def test_extra_damage_is_a_traits_and_never_an_actions_whole():
    text = "Once a turn it deals an extra 7 (2d6) damage when it hits."
    trait, action = monster(
        Action("Sneak Attack", "trait", text=text), Action("Dive", text=text)
    ).actions
    assert (trait.damage, trait.unread) == (read_damage("2d6"), ())
    assert (action.damage, action.unread) == ((), ("2d6",))


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("Cry (Recharge 5–6)", Action("Cry", recharge=5)),
        ("Cry (recharge 6).", Action("Cry", recharge=6)),
        ("Cry (3 / day)", Action("Cry", uses=3)),
        ("Cry (Recharges after a Short or Long Rest)", Action("Cry", uses=1, back="short")),
        ("Cry (Costs 2 Actions),", Action("Cry", cost=2)),
        ("Cry (Costs 2 Actions, Recharge 5-6)", Action("Cry", cost=2, recharge=5)),
        ("Cry (Recharge 56)", Action("Cry", recharge=5)),
        ("Cry [recharges on a 5 or 6]", Action("Cry", recharge=5)),
        ("Cry - twice per day", Action("Cry", uses=2)),
        ("Cry (Recharge after Short or Long Rest)", Action("Cry", uses=1, back="short")),
        ("Cry (2/Long Rest)", Action("Cry", uses=2, back="long")),
        ("Cry (1/Week)", Action("Cry (1/Week)", unread=("1/Week",))),
        ("Cry (Recharge 1-2)", Action("Cry (Recharge 1-2)", unread=("Recharge 1-2",))),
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
        ("It makes one melee attack.", "Beak | Talons | Tail Spike"),
        ("It makes one Beak, one Talons, or one Tail Spike attack.", "Beak | Talons | Tail Spike"),
        ("Two attacks, using Beak and Talons in any combination.", "Beak | Talons,Beak | Talons"),
        ("Beak x2 and talons.", "Beak,Beak,Talons"),
        ("It attacks twice with its beak.", "Beak,Beak"),
        (
            "It makes two attacks, only one of which can be a beak.",
            "Talons | Tail Spike,Talons | Tail Spike | Beak",
        ),
        (
            "It makes two Beak attacks. It can replace one with a Tail Spike.",
            "Beak,Beak | Tail Spike",
        ),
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
    assert (fish.name, fish.spends, fish.save.dc) == ("Fish Breath", "Salt Breath", 13)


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
