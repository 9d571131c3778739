import pytest

from tracker.errors import TrackerError
from tracker.importers.files import read_files

GULL = """name: Gull
ac: 13 (feathers)
hp: 11
hit_dice: 2d8
stats: [8, 14, 12, 2, 10, 6]
saves:
  - dexterity: 4
cr: 1/4
traits:
  - name: Loud
    desc: It wakes every [[conditions|sleeper]].
  - name: Greedy
    desc: no
actions:
  - name: Peck
    desc: "Melee Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2) piercing damage."
"""


def fenced(fields):
    return f"# A note\n\n```statblock\n{fields.strip()}\n```\nMore words.\n"


@pytest.mark.parametrize(
    "note",
    [
        fenced(GULL),
        "\ufeff" + fenced(GULL).replace("\n", "\r\n"),
        f"---\nstatblock: true\n{GULL}---\nWords.",
        f"---\nstatblock: inline\nname: Other\n---\n{fenced(GULL)}",
        fenced(GULL).replace("\n", "\n> "),
        fenced(GULL.replace("name: Gull\n", "").replace("- dexterity", "Dex")),
    ],
)
def test_a_stat_block_wherever_the_note_keeps_it(bring, note):
    (gull,) = bring({"Gull.md": note}).monsters
    assert (gull.name, gull.ac, gull.hp, gull.hit_dice, gull.initiative_bonus) == (
        "Gull",
        13,
        11,
        "2d8+2",
        2,
    )
    assert (gull.saves, gull.xp, gull.actions[2].to_hit) == ({"dex": 4}, 50, 4)
    assert [trait.text for trait in gull.actions[:2]] == ["It wakes every sleeper.", "no"]


def test_inheriting_from_another_note(bring):
    tern = """name: Tern
extends: [[Gull]]
cr: 1
traits+: [{name: Swift, desc: Very.}]
traits-: [{name: Loud}]
traits~: [{name: Greedy, desc: Less so.}]"""
    tern, _ = bring({"a.md": fenced(tern), "b.md": fenced(GULL)}).monsters
    assert (tern.hp, tern.ac, tern.xp, tern.actions[2].to_hit) == (11, 13, 200, 4)
    assert [(t.name, t.text) for t in tern.actions[:2]] == [
        ("Greedy", "Less so."),
        ("Swift", "Very."),
    ]


def test_inheriting_from_the_library(bring, bestiary):
    (boss,) = bring({"a.md": fenced("monster: Troll\nname: Old Moss\nhp: 120")}).monsters
    troll = bestiary.find("5e", "troll")
    assert (boss.hp, boss.hit_dice) == (120, "")
    assert (boss.actions, boss.regeneration) == (troll.actions, troll.regeneration)


@pytest.mark.parametrize("ac", ["5 [14]", "5", "14"])
def test_an_old_school_layout_belongs_to_bx(bring, ac):
    fields = f"name: Imp\nlayout: BFRPG\nac: {ac}\nhit_dice: 2+1*\nthaco: 18\ndamage: 1d6 bite"
    result = bring({"a.md": fenced(fields + "\nmoral: 7 or so\nstats: [a, b]")})
    (imp,) = result.monsters
    assert (imp.game, imp.ac, imp.hp, imp.level, imp.morale) == ("bx", 14, 10, 2, 7)
    assert (imp.actions[0].to_hit, imp.actions[0].damage[0].dice) == (1, "1d6")
    assert result.notes[-1] == "1 monster for bx will not appear in a 5e campaign."


def test_a_folder_gives_all_that_it_can(tmp_path, bestiary):
    notes = {
        "birds/gull.md": fenced(GULL),
        "broken.md": fenced("name: Tern\ndesc: Hit: 5"),
        "diary.md": "It rained.",
        ".trash/old.md": fenced(GULL),
    }
    for name, text in notes.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    result = read_files([tmp_path], bestiary, "5e")
    (line,) = result.left_out
    assert [monster.name for monster in result.monsters] == ["Gull"]
    assert line.startswith("broken.md: line 5 is not valid YAML")
    assert result.notes[0].endswith("passed over 1 note with no stat block.")


DOUBLING = "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ("name: Tern\nextends: Auk", 'inherits from "Auk"'),
        ("name: Tern\nextends: Tern", 'inherits from "Tern"'),
        ("monster: Goblin", "only shows another monster"),
        ("name: Tern\nhp: 4\nstats: [1, 2]", "needs 6"),
        ("name: Tern\nhp: 4\nlayout: Pathfinder 2e Creature", "is not for 5e"),
        (f"a0: &a0 x\n{DOUBLING}", "aliases expand past the limit"),
        ("name: " + "[" * 500, "nested more than 30 deep"),
    ],
    ids=lambda text: text[:20],
)
def test_refusals(bring, fields, cause):
    with pytest.raises(TrackerError, match=cause):
        bring({"a.md": fenced(fields)})
