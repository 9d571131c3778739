"""The table as `tracker show` prints it."""

from collections.abc import Iterator

from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.pending import Outcome
from tracker.views import summaries
from tracker.views.phrases.creatures import pool_words
from tracker.views.phrases.outcomes import outcome_rows, outcome_totals
from tracker.views.phrases.pending import pending_text, reminder_text
from tracker.views.phrases.rolls import ac_text
from tracker.views.players import PlayersView


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len  # A slow import, which most tables never need.

    return cell_len(text)


def _aligned(rows: list[list[str]]) -> Iterator[str]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, widths, strict=True)
        yield " ".join(cell + " " * (most - _width(cell)) for cell, most in cells if most).rstrip()


def _row(state: Campaign, creature: Creature) -> list[str]:
    score = creature.initiative.score
    return [
        ">" if state.combat and creature.id == state.combat.active else "",
        "" if score is None else f"{score:>2}",
        creature.name,
        "" if creature.lair else f"{creature.hp}/{creature.max_hp}",
        ac_text(state, creature),
        ", ".join([*pool_words(creature), *(text for text, _ in summaries.marks(state, creature))]),
    ]


def table(state: Campaign) -> Iterator[str]:
    yield " | ".join(text for text, _ in summaries.headline(state))
    if state.here:
        yield f"Room: {state.here.title}"
    yield from _aligned([_row(state, creature) for creature in state.in_order])
    yield from (f"Due: {reminder_text(state, item)}" for item in state.pending if item.is_reminder)
    if outcome := state.first_pending(Outcome):
        yield f"To apply: {outcome_totals(state, outcome)}."
        yield from (f"  {row}" for row in outcome_rows(state, outcome))
    if state.question:
        yield f"Waiting: {pending_text(state, state.question)}"


def players(view: PlayersView) -> Iterator[str]:
    yield " | ".join(text for text, _ in summaries.players_headline(view))
    rows = [
        [
            ">" if number == view.active else "",
            seen.name,
            f"{seen.figures.hp}/{seen.figures.max_hp}" if seen.figures else seen.health,
            ", ".join(text for text, _ in summaries.seen_marks(seen)),
        ]
        for number, seen in enumerate(view.creatures)
    ]
    yield from _aligned(rows)
