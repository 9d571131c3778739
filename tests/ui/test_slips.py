"""What a new GM types by guesswork does what was meant, or nothing."""

import pytest

from tests.support.keys import Gm


@pytest.mark.parametrize(
    ("typed", "name", "classes"),
    [
        ("Bran 19 2 fighter level=3", "Bran", {"fighter": 3}),
        ("Bran 19 2 Magic-User 2", "Bran", {"magic-user": 2}),
        ("Bran dwarf 19 2", "Bran", {"dwarf": 1}),
        ("Bran the thief 19 2", "Bran the thief", {}),
        ('"Agent 7 Elf" 19 2', "Agent 7 Elf", {}),
    ],
)
def test_the_party_prompt_takes_a_bare_class(typed, name, classes):
    gm = Gm("bx")
    gm.type(f"p{typed}⏎")
    (one,) = gm.state.party
    assert (one.name, one.hp, one.stats.classes) == (name, 19, classes)


@pytest.mark.parametrize("typed", ["Bran 19 2 fightr level=3", "Bran 19 2 fightr 3"])
def test_figures_are_never_swallowed_into_a_name(typed):
    gm = Gm("bx")
    assert "After the name come HP and AC" in gm.type(f"p{typed}⏎")
    assert not gm.state.creatures


def test_places_keep_their_keys_after_a_visit_and_beside_a_new_one():
    def keys(gm):
        gm.type("m")
        found = {option.label: option.key for option in gm.controller.mode.options}
        gm.type("{escape}")
        return found

    gm = Gm("bx")
    before = keys(gm)
    after = keys(gm.run("place forest", "place crypt chance=none"))
    assert after.pop("crypt") not in before.values()
    assert after == before


def test_a_digit_at_the_rest_menu_begins_a_length(camp):
    before = camp.state.now
    camp.type("r10m⏎")
    assert camp.state.now - before == 600


def test_enter_after_keys_that_name_no_row_chooses_nothing(camp):
    assert "No row has the key" in camp.type("l90m⏎")
    assert not camp.state.lights
    camp.type("⏎")
    assert len(camp.state.lights) == 1


def test_a_row_sums_what_a_score_has_lost():
    gm = Gm("pf1").run("add Kyra pc hp=30 ac=1 str=18", "add shadow")
    gm.run(*["attack shadow Kyra rolled=18,2", "apply"] * 2)
    assert gm.screen.splitlines()[2].split("│")[0].rstrip().endswith(" 1 Str -4")


def test_every_save_in_a_pane_counts_the_same_effects():
    gm = Gm("pf1").run("add Sva pc hp=51 con=14 class=barbarian level=5")
    gm.run("set Sva fort-save=6 ref-save=3 will-save=2")
    assert "Fort +8 Ref +3 Will +4" in gm.type("Ab1v")
    assert "(with rage)" in gm.screen
