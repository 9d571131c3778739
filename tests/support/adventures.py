"""Adventures to load: any Markdown, and a long one in which no two rooms read alike."""

from random import Random

_WORDS = """
    damp cold narrow vaulted broken carved ancient silent black rotten stone water door stair pillar
    altar chain bone dust moss iron shadow ceiling floor wall arch niche basin drips leans hides
    crumbles stands glitters the a of and under beyond beside with from is are north south
""".split()
_FOES = ("goblins", "skeletons", "giant rats", "orcs", "zombies", "kobolds", "wolves", "bandits")


def load(table, folder, text, name="dungeon", words=""):
    path = folder / f"{name}.md"
    path.write_text(text, "utf-8")
    return table.run(f'load "{path}" {words}')


def long_adventure(rooms):
    dice = Random(1)

    def prose(sentences):
        made = (" ".join(dice.choices(_WORDS, k=12)).capitalize() for _ in range(sentences))
        return ". ".join(made) + "."

    return "".join(
        f"## {key}. Hall {key}\n\n> {prose(3)}\n\n"
        f"{prose(2)} **{dice.randint(2, 6)} {dice.choice(_FOES)}** wait here. {prose(1)}\n\n"
        f"A blade swings: DC {dice.randint(10, 16)} Dexterity save, or 2d6 slashing damage.\n\n"
        f"**Treasure.** {dice.randint(5, 400)} gp and a ring worth {dice.randint(5, 90)} gp.\n\n"
        for key in range(1, rooms + 1)
    )
