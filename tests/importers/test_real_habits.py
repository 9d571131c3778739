"""Habits of real files, each in a small one of our own."""

import pytest

from tracker.errors import TrackerError
from tracker.importers.monsters.printed.lines import END, lines_of
from tracker.notation.damage import damage_text
from tracker.notation.saves import Save

NIP = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) fire damage."
FIGURES = "Small beast, unaligned\nArmor Class 13\nHit Points 18 (4d6 + 4)\n"
WREN = f"Ash Wren\n{FIGURES}Challenge 1\nActions\nNip. {NIP}\n"
OLD_SCHOOL = "AC 7 [12], HD 2, THAC0 18 [+1], ML 8"


def note(**fields):
    lines = [f"{key}: {value}" for key, value in ({"name": "Tern", "hp": 9} | fields).items()]
    return {"tern.md": "\n".join(["```statblock", *lines, "```"])}


def rolls(action):
    return action.to_hit, damage_text(action.damage), action.unread


@pytest.fixture
def action(bring):
    """What becomes of one entry in a note."""

    def action(desc, name="Peck", **fields):
        entry = {"name": name, "desc": desc} | fields
        return bring(note(actions=[entry])).monsters[0].actions[0]

    return action


@pytest.mark.parametrize("gap", ["\n", " " * 60 + "It then hops about on the spot, pleased.\n"])
def test_lore_after_a_block_is_no_part_of_its_last_action(bring, gap):
    lore = "Wrens nest over pits. Climbing needs a DC 14 Dexterity saving throw, or deals 4d6 acid."
    text = WREN.removesuffix("\n") + (gap if len(gap) > 1 else "\n\n")
    result = bring({"a.txt": f"{text}{lore}\n\nOld Tales. They are lucky."})
    (nip,) = result.monsters[0].actions
    assert (rolls(nip), nip.save) == ((5, "1d6+3 fire", ()), None)
    assert "taken for lore" in result.notes[0]


def test_an_action_keeps_its_further_paragraph(bring):
    more = "The target must succeed on a DC 11 Strength saving throw or be knocked prone."
    (nip,) = bring({"a.txt": f"{WREN}\n{more}"}).monsters[0].actions
    assert (nip.save, nip.inflicts) == (Save("str", 11), "prone")


@pytest.mark.parametrize(
    "text",
    [
        f"### 3) Ash Wren (Scout, CR 2)\n{FIGURES}",
        f"# Ash Wren - CR 2\n{FIGURES}",
        "# Ash Wren\n*Small beast, unaligned* | **CR** 2 (XP 450)\n**AC** 13 | **HP** 18",
        "Ash Wren\n===\nHit Points 18\nArmor Class 13\nChallenge 2",
    ],
    ids=range(4),
)
def test_figures_in_a_title_or_out_of_their_order(bring, text):
    (wren,) = bring({"a.md": text}).monsters
    assert (wren.name, wren.cr, wren.xp, wren.ac, wren.hp) == ("Ash Wren", "2", 450, 13, 18)
    assert wren.size == ("Small" if "Small" in text else "")


@pytest.mark.parametrize(
    "text",
    [
        "Fen Cat: HD 2; hp 9; AC 7[12]; Atk bite (1d6); Move 12; Save 15; CL/XP 2/30",
        "Fen Cat: MV 90', AC 7, HD 2, hp 9, #AT 1, D 1-6, XP 30",
        "## Fen Cat\n- **AC:** 7 [12]\n- **HP:** 9\n- **D:** 1d6\n- **THAC0:** 18\n- **XP:** 30",
    ],
    ids=range(3),
)
def test_old_school_figures_in_any_order(bring, text):
    (cat,) = bring({"a.md": text}, "bx").monsters
    assert (cat.name, cat.ac, cat.hp, cat.xp) == ("Fen Cat", 12, 9, 30)
    assert rolls(cat.actions[0]) == (1, "1d6", ())


@pytest.mark.parametrize(
    "desc", ["D20 to hit, 2 (1d4)", "D20 pour toucher, 2 (1d4) de mal", "d20 zum Treffen (1d4)"]
)
def test_the_die_to_hit_is_no_damage(bring, desc):
    files = note(layout="OSE", thaco=18, actions=[{"name": "Bec", "desc": desc}])
    assert rolls(bring(files, "bx").monsters[0].actions[0]) == (1, "1d4", ())


@pytest.mark.parametrize(
    ("attack", "expected"),
    [
        ("sword +3 (1d8+3)", (1, "1d8+3", ("+3",))),
        ("bite (1d4 + 1d6 a round)", (1, "1d4", ("1d6 a round",))),
        ("breath (3d6)", (None, "", ("3d6",))),
    ],
)
def test_an_old_school_attack_marks_what_is_unread(bring, attack, expected):
    result = bring({"a.txt": f"Imp: {OLD_SCHOOL}, Att 1 × {attack}"}, "bx")
    assert rolls(result.monsters[0].actions[0]) == expected
    assert "was not fully read" in result.notes[0]


def test_a_pathfinder_attack_marks_what_is_unread(bring):
    files = note(
        layout="Pathfinder 1e",
        alignment="CE",
        melee="bite +4 (1d6 plus 1d4 Con drain), a great many claws",
        special_attacks="howl (DC 13)",
    )
    (tern,) = bring(files, "pf1").monsters
    assert tern.alignment == "CE"
    assert list(map(rolls, tern.actions)) == [
        (4, "1d6 piercing", ("1d4 con drain",)),
        (None, "", ("a great many claws",)),
        (None, "", ("DC 13",)),
    ]


@pytest.mark.parametrize(
    ("more", "is_built_in"),
    [(", ML 12", True), (", ML 6", False), (", 1 × bite (1d10), ML 12", False)],
)
def test_a_variant_of_a_built_in_monster_keeps_its_own_figures(bring, more, is_built_in):
    line = f"Skeleton: AC 7 [12], HD 1 (4hp), THAC0 19, Att 1 × weapon (1d6){more}"
    assert bring({"a.txt": line}, "bx").built_in == is_built_in


def test_a_dc_that_has_lost_its_letters(action):
    breath = action(
        "Each must make a 18 Dexterity saving throw, taking 9 (2d8) acid damage on a failed save, "
        "or half as much damage on a successful one."
    )
    assert (breath.save, rolls(breath)) == (Save("dex", 18, True), (None, "2d8 acid", ()))


def test_damage_is_not_rolled_without_the_save_that_it_speaks_of(action):
    breath = action("Everyone rolls to dodge, taking 9 (2d8) acid damage on a failed save.")
    assert rolls(breath) == (None, "", ("2d8", "failed save"))


@pytest.mark.parametrize(
    "rider",
    ["It must succeed on a DC 12 Con save or drop its weapon.", "DC 12 Con save negates the itch."],
)
def test_a_save_with_an_unknown_result_spares_no_damage_and_is_marked(action, rider):
    nip = action(f"{NIP} {rider}")
    assert (nip.save, rolls(nip)) == (
        Save("con", 12),
        (5, "1d6+3 fire", ("what a failure brings",)),
    )


@pytest.mark.parametrize(
    ("name", "expected"),
    [("Peck (Recharge 5+ (1d6))", (5, ())), ("Peck (PB/Long Rest)", (0, ("PB/Long Rest",)))],
)
def test_a_limit_in_a_name_is_read_or_marked(action, name, expected):
    peck = action(NIP, name)
    assert (peck.recharge, peck.unread) == expected


def test_figures_in_an_entrys_own_fields(action):
    peck = action("It pecks.", attack_bonus=4, damage_dice="1d6", damage_bonus=2)
    assert rolls(peck) == (4, "1d6+2", ())


def test_nameless_and_empty_entries_are_no_actions(bring):
    opening = {"desc": "It can take 2 legendary actions. It regains spent legendary actions."}
    files = note(legendary_actions=[opening, {"name": "Hop"}], lair_actions="[{name: }]")
    (tern,) = bring(files).monsters
    assert (tern.legendary_actions, [one.name for one in tern.actions]) == (2, ["Hop"])


def test_a_level_for_all_of_its_spells_is_marked(bring):
    spells = ["It casts these spells at 5th level (save DC 12)", {"At will": "light"}]
    (tern,) = bring(note(spells=spells)).monsters
    assert (tern.casting[0].dc, tern.actions[0].unread) == (12, ("at 5th level",))


@pytest.mark.parametrize(
    "files",
    [
        note(environment="Swamp, Coast"),
        {"a.md": WREN.replace("Challenge", "Habitat: Swamp, Coast\nChallenge")},
        {"a.csv": 'Monster,HP,Environment\nTern,9,"Swamp, Coast"'},
    ],
    ids=range(3),
)
def test_environments_are_kept(bring, files):
    assert bring(files).monsters[0].environments == ("swamp", "coast")


@pytest.mark.parametrize("dex", ["14", "+2", "2"])
def test_a_monster_sheet_with_some_scores_or_modifiers(bring, dex):
    (tern,) = bring({"a.csv": f"Monster,HP,AC,Dex\nTern,9,12,{dex}"}).monsters
    assert (tern.scores, tern.initiative_bonus) == ({"dex": 14}, 2)


def test_plugin_data_without_monsters_points_to_the_vault(bring):
    with pytest.raises(TrackerError, match="vault's folder"):
        bring({"data.json": {"monsters": [], "autoParse": True}})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("***Nip.*** *Hit:* 2d6*10", [("Nip. Hit: 2d6*10", "Nip.", 0, True)]),
        ("**HD** 3* [[a|b]]\\\nML 8", [("HD 3* b", "HD", 0, True), ("ML 8", "", 0, False)]),
        ("> [!note]- Imp\n> a\nb", [("Imp", "", 6, True), ("a", "", 0, True), ("b", "", 0, False)]),
        (
            "|A|B|\n|-|-|\n|1|2|\nc",
            [("A 1", "", 0, True), ("B 2", "", 0, True), ("c", "", 0, True)],
        ),
        ("```js\nAC 1\n```\n%% a %%b", [("b", "", 0, True)]),
        ("a DC\n12. It ends.", [("a DC", "", 0, True), ("12. It ends.", "", 0, False)]),
    ],
    ids=range(6),
)
def test_lines_lose_their_marks(text, expected):
    lines = [line for line in lines_of(text) if line is not END]
    assert [(line.text, line.lead, line.level, line.opens) for line in lines] == expected
