"""The short prompts that act on the selection, and their shorthand."""

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from tracker.commands import completion, targets
from tracker.commands.words import quote
from tracker.rules.campaign import Campaign
from tracker.rules.creature import Creature
from tracker.rules.text import listed, starting_with
from tracker.ui import selection
from tracker.ui.campaign_desk import CampaignDesk
from tracker.ui.lines import Line, paragraphs
from tracker.ui.modes.prompt import Prompt, as_if_typed
from tracker.ui.views import notices

if TYPE_CHECKING:
    from tracker.ui.gm import GmDesk

# Between an amount and its type, and between a type and the next amount: 7fi2d6co.
_SEAM = re.compile(
    r"(?<=[0-9%)])(?!d[0-9%]|k[hl]?(?![a-z]))(?=[a-z])|(?<=[a-z]{2})(?<!k[hl])(?=[0-9])"
)
_SAVED = re.compile(r"(.*?)/([^\W\d].*)?")
_CONDITION = re.compile(
    r"([^\W\d][^\d=\"]*?)(?: ?([0-9]+)([a-z0-9]*))?((?: (?:\w+=|[0-9]|secret).*)?)", re.IGNORECASE
)


def _label(verb: str, creatures: list[Creature]) -> str:
    return f"{verb} {listed((one.name for one in creatures), most=4)}"


def _on_targets(
    desk: "GmDesk",
    verb: str,
    command: str,
    example: str,
    expand: Callable[[str], str] = str,
    kind: type[Prompt] = Prompt,
) -> Prompt:
    chosen = desk.targets

    def build(text: str) -> str:
        return text and f"{command} {desk.named(chosen)} {expand(text)}"

    suggest = as_if_typed(desk, f"{command} {quote(chosen[0].name)} ")
    return kind(desk, _label(verb, chosen), build, "", example, suggest)


def _spaced(text: str) -> str:
    return " ".join(word if "=" in word else _SEAM.sub(" ", word.lower()) for word in text.split())


def _tags_or_names(state: Campaign, text: str) -> list[Creature]:
    if text.isalpha() and text.isupper():
        return [selection.tagged(state, tag) for tag in text]
    return targets.resolve(state, text.split(","))


def damage(desk: "GmDesk", text: str = "") -> Prompt:
    chosen = desk.targets

    def build(typed: str) -> str:
        parts = _SAVED.fullmatch(typed)
        if not parts:
            return typed and f"dmg {desk.named(chosen)} {_spaced(typed)}"
        who, _, rest = (parts[2] or "").partition(" ")
        saved = _tags_or_names(desk.state, who) if who else chosen
        blow = _spaced(f"{parts[1]} {rest}")
        return f"dmg {desk.named(chosen + saved)} {blow} half={desk.named(saved)}"

    example = "7, or 2d6+3 fire. For half: 28fi/ for all of them, 28fi/EF for E and F too."
    return Prompt(desk, _label("damage", chosen), build, text, example)


def heal(desk: "GmDesk") -> Prompt:
    return _on_targets(desk, "heal", "heal", "8, 2d4+2 or full")


def temp(desk: "GmDesk") -> Prompt:
    return _on_targets(desk, "temporary HP for", "temp", "8, or d4+4")


def _who_saved(desk: "GmDesk") -> Prompt:
    def build(text: str) -> str:
        saved = desk.named(_tags_or_names(desk.state, text)) if text else "nobody"
        return f"apply half={saved}"

    return Prompt(desk, "tags of those who saved, by their own dice", build)


def save(desk: "GmDesk") -> Prompt:
    if notices.saves_matter(desk.state):
        return _who_saved(desk)
    example = "dex 15, or with damage dex 15 8d6 fire. A success halves it, unless you add none."
    return _on_targets(desk, "save for", "save", example, _spaced)


def edit(desk: "GmDesk") -> Prompt:
    example = 'hp=31 max=65 ac=17 level=6 hd=6d12 con=16 name="New Name" note="..."'
    return _on_targets(desk, "set", "set", example)


def wait(desk: "GmDesk") -> Prompt:
    example = "30m, 2h or 3d; dawn, dusk or 14:30. Add strenuous for a forced march."
    return Prompt(
        desk, "pass", lambda t: t and f"pass {t}", "", example, as_if_typed(desk, "pass ")
    )


class _ConditionPrompt(Prompt):
    def outlook(self, width: int) -> list[Line]:
        from tracker.library.condition_notes import notes

        name = _condition(self.desk, self.editor.text.strip()).partition(" ")[0]
        note = notes(self.desk.state.rules.game.name).get(name)
        return [*paragraphs([note] if note else [], width, "dim"), *super().outlook(width)]


def _condition(desk: CampaignDesk, text: str) -> str:
    parts = _CONDITION.fullmatch(text)
    if not parts:
        return text
    name, count, unit, rest = parts.groups()
    known = starting_with(name, completion.condition_names(desk.state))
    name = known[0] if known else name
    length = f" {count}{unit or ('' if name == 'exhaustion' else 'r')}" if count else ""
    return f"{quote(name)}{length}{rest}"


def condition(desk: "GmDesk") -> Prompt:
    example = "po3 is poisoned for 3 rounds. Any name works: bless 1m by=Ana, held save=wis:13."
    expand = partial(_condition, desk)
    return _on_targets(desk, "condition on", "cond", example, expand, _ConditionPrompt)
