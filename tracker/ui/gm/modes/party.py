"""Entering characters one after another, or importing them."""

import re
from collections.abc import Collection
from functools import partial
from itertools import pairwise

from tracker.commands.words import Word, quote, split
from tracker.errors import TrackerError
from tracker.notation.patterns import pattern
from tracker.rules.creatures import pools
from tracker.ui.gm.controller import GmController
from tracker.ui.gm.modes import pasting
from tracker.ui.toolkit.lines import Line, paragraphs
from tracker.ui.toolkit.prompt import Prompt, as_if_typed

_FLAGS = ("pc", "ally", "retainer", "hidden")
_FILE = pattern(r"^[~/.]|^[a-z]:[\\/]|\.(csv|tsv|json|xml|md|toml|txt|monster)$", re.IGNORECASE)


def _class_in(words: list[Word], known: Collection[str]) -> list[Word]:
    """A bare class with any level, as in `19 2 fighter 3`. "Tom the thief" is a name."""
    for place, (before, word) in enumerate(pairwise(words), 1):
        follows_a_figure = before.text[-1:].isdigit()
        is_meant = follows_a_figure or (word.text.islower() and not before.text.islower())
        if not word.key and word.plain in known and is_meant:
            after = words[place + 1 : place + 2] if follows_a_figure else []
            return [word, *(level for level in after if not level.key and level.plain.isdecimal())]
    return []


def _command(known: Collection[str], text: str) -> str:
    if not text:
        return ""
    words, path = split(text), text.strip('"')
    if words and not any(word.key for word in words) and _FILE.search(path):
        return f"import {quote(path)}"
    # "Big Ally" is a name, so a flag is in small letters or comes after a figure.
    flags = [
        word
        for before, word in pairwise(words)
        if word.plain in _FLAGS and (word.text.islower() or before.text[-1:].isdigit())
    ]
    named = [word for word in words if word.key or word in flags]
    figures = [text[word.start : word.end] for word in named]
    if of_class := _class_in(words, known):
        figures.append(f"class={quote(' '.join(word.plain for word in of_class))}")
    left = [word for word in words if word not in named and word not in of_class]
    names = [word.text for word in left]
    bare: list[str] = []
    while len(names) > 1 and re.fullmatch(r"-?[0-9]+(/[0-9]+)?", names[-1]):
        bare.insert(0, names.pop())
    if len(bare) > 2:
        raise TrackerError("After the name come HP and AC. Name any other figure, as in level=4.")
    has_figures = any(word.plain.isdecimal() for word in left[1 : len(names) - 1])
    if has_figures and not any(word.key == "hp" for word in words):
        raise TrackerError(
            "After the name come HP and AC, a class, and figures such as level=4. "
            "A name with a number in it goes in quotes."
        )
    figures += [f"{key}={value}" for key, value in zip(("hp", "ac"), bare, strict=False)]
    if all(word.plain == "hidden" for word in flags):
        figures.insert(0, "pc")
    return f"add {quote(' '.join(names))} {' '.join(figures)}"


class Party(Prompt):
    def __init__(self, gm: GmController) -> None:
        def suggest(text: str) -> tuple[int, list[str]]:
            if " " in text:
                return as_if_typed(gm, "add ")(text)
            return as_if_typed(gm, "import ")(text) if {"/", "\\"} & set(text) else (0, [])

        self.gm = gm
        super().__init__(
            gm, "character", partial(_command, gm.state.rules.classes), suggest=suggest
        )

    @property
    def wants_text(self) -> bool:
        return bool(self.editor.text)

    def paste(self, text: str) -> None:
        if not pasting.offer(self.gm, text):
            super().paste(text)

    def finished(self) -> None:
        text = self.editor.text.strip()
        if text and not self.gm.mode and not str(self.build(text)).startswith("import"):
            self.gm.mode = Party(self.gm)

    def outlook(self, width: int) -> list[Line]:
        if self.editor.text.strip():
            return super().outlook(width)
        rules = self.gm.state.rules
        if pools.settled_sizes(rules.health):
            example = "Name and hit die, and the tracker rolls: Brand hd=d8 con=13 cha=9 ac=15"
        elif any(rest.spend_limit for rest in rules.rests.kinds.values()):
            example = "Name, HP and AC, then the rest: Rollo 65 17 hd=6d12 con=16 dex=14"
        else:
            example = "Name, HP and AC, then the rest: Svara 51 15 level=4 con=14 dex=13"
        return paragraphs(
            [example, "Or a file to import: party.csv. Enter alone finishes."], width, "dim"
        )
