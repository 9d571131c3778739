"""The short prompts that act on the selection, and their shorthand."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from tracker.commands import targets
from tracker.commands.requests import Request
from tracker.commands.topics.conditions import first_condition_from, has_a_figure
from tracker.commands.topics.health import who_saved
from tracker.commands.words import quote
from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.intents.fights import ApplyOutcome
from tracker.model.intents.health import DealDamage
from tracker.model.pending import Outcome
from tracker.notation.patterns import pattern
from tracker.rules.creatures import held
from tracker.ui.gm.controller import GmController
from tracker.ui.gm.panes import notices
from tracker.ui.gm.selection import tagged
from tracker.ui.toolkit.lines import Line, paragraphs
from tracker.ui.toolkit.prompt import Prompt, as_if_typed
from tracker.views.phrases.creatures import names_of

# Between an amount and its type, and between a type and the next amount: 7fi2d6co.
_SEAM = pattern(
    r"(?<=[0-9%)])(?!d[0-9%]|k[hl]?(?![a-z]))(?=[a-z])|(?<=[a-z]{2})(?<!k[hl])(?=[0-9])"
)
_SAVED = pattern(r"(.*?)/([^\W\d].*)?")
_CONDITION = pattern(
    r"([^\W\d][^\d=\"]*?)(?: ?([0-9]+)([a-z0-9]*))?((?: (?:\w+=|[0-9]|secret).*)?)", re.IGNORECASE
)


def _on_targets(
    gm: GmController,
    verb: str,
    command: str,
    example: str,
    expand: Callable[[str], str] = str,
    kind: type[Prompt] = Prompt,
) -> Prompt:
    chosen = gm.targets

    def build(text: str) -> Request | None:
        return gm.read(command, chosen, expand(text)) if text else None

    suggest = as_if_typed(gm, f"{command} ", (chosen[0].id,))
    return kind(gm, f"{verb} {names_of(chosen, most=4)}", build, example=example, suggest=suggest)


def _spaced(text: str) -> str:
    return " ".join(word if "=" in word else _SEAM.sub(" ", word.lower()) for word in text.split())


def _tags_or_names(state: Campaign, text: str) -> list[Creature]:
    if text.isalpha() and text.isupper():
        return [tagged(state, tag) for tag in text]
    return targets.resolve(state, text.split(","))


def damage(gm: GmController, text: str = "") -> Prompt:
    chosen = gm.targets

    def build(typed: str) -> Request | None:
        parts = _SAVED.fullmatch(typed)
        if not parts:
            return gm.read("dmg", chosen, _spaced(typed)) if typed else None
        who, _, rest = (parts[2] or "").partition(" ")
        savers = _tags_or_names(gm.state, who) if who else chosen
        everyone = {creature.id: creature for creature in chosen + savers}
        request = gm.read("dmg", [*everyone.values()], _spaced(f"{parts[1]} {rest}"))
        saved = gm.ids(savers)
        assert isinstance(request.work, DealDamage)
        return replace(
            request,
            work=replace(request.work, saved=saved),
            line=f"{request.line} half={gm.names(saved)}",
        )

    example = "7, or 2d6+3 fire. For half: 28fi/ for all of them, 28fi/EF for E and F too."
    return Prompt(gm, f"damage {names_of(chosen, most=4)}", build, text, example)


def heal(gm: GmController) -> Prompt:
    return _on_targets(gm, "heal", "heal", "8, 2d4+2 or full")


def temp(gm: GmController) -> Prompt:
    return _on_targets(gm, "temporary HP for", "temp", "8, or d4+4")


def _who_saved(gm: GmController) -> Prompt:
    def build(text: str) -> Request:
        outcome = gm.state.first_pending(Outcome)
        saved = gm.ids(_tags_or_names(gm.state, text)) if text else ()
        who_saved(gm.state, saved, tuple(hit.target for hit in outcome.hits) if outcome else saved)
        return Request(ApplyOutcome(saved), f"apply half={gm.names(saved) or 'nobody'}")

    return Prompt(gm, "tags of those who saved, by their own dice", build)


def save(gm: GmController) -> Prompt:
    if notices.saves_matter(gm.state):
        return _who_saved(gm)
    example = "dex 15, or with damage dex 15 8d6 fire. A success halves it, unless you add none."
    return _on_targets(gm, "save for", "save", example, _spaced)


def edit(gm: GmController) -> Prompt:
    example = 'hp=31 max=65 ac=17 level=6 hd=6d12 con=16 name="New Name" note="..."'
    return _on_targets(gm, "set", "set", example)


def wait(gm: GmController) -> Prompt:
    example = "30m, 2h or 3d; dawn, dusk or 14:30. Add strenuous for a forced march."
    return Prompt(
        gm, "pass", lambda text: text and f"pass {text}", "", example, as_if_typed(gm, "pass ")
    )


class _ConditionPrompt(Prompt):
    def outlook(self, width: int) -> list[Line]:
        state = self.controller.state
        name = _condition(state, self.editor.text.strip()).partition(" ")[0]
        known = held.definition_of(state.rules, name.strip('"'))
        note = known and known.about
        return [*paragraphs([note] if note else [], width, "dim"), *super().outlook(width)]


def _condition(state: Campaign, text: str) -> str:
    parts = _CONDITION.fullmatch(text)
    if not parts:
        return text
    name, count, unit, rest = parts.groups()
    name = first_condition_from(state, name) or name
    length = f" {count}{unit or ('' if has_a_figure(state, name) else 'r')}" if count else ""
    return f"{quote(name)}{length}{rest}"


def condition(gm: GmController) -> Prompt:
    example = "po3 is poisoned for 3 rounds. Any name works: bless 1m by=Ana, held save=wis:13."
    return _on_targets(
        gm,
        "condition on",
        "cond",
        example,
        lambda text: _condition(gm.state, text),
        _ConditionPrompt,
    )
