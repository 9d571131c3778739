"""A monster's spells, each with its figures and its reminder."""

from tracker.commands.context import Library
from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.rules.creatures import spells
from tracker.ui.gm.moves import spell_moves
from tracker.ui.gm.panes.memory import remembered
from tracker.ui.toolkit.lines import Line, paragraphs, rule, wrap


def entries(state: Campaign, caster: Creature, library: Library, width: int) -> list[list[Line]]:
    """A title, and then the rows of each spell. Only a caster opens the library."""
    if not spells.known(state, caster):
        return []
    try:
        return remembered(state, caster, _entries, (library, width))
    except TrackerError as error:  # The fight goes on without the library.
        return [[rule(width, "Spells")], paragraphs([str(error)], width, "warn")]


def _entries(state: Campaign, caster: Creature, shape: tuple[Library, int]) -> list[list[Line]]:
    library, width = shape
    found, moves = [[rule(width, "Spells")]], spell_moves(state, caster, library)
    for move in moves:
        if (entry := move.plan.entry) and not move.via:
            uses = caster.feature(entry.feature)
            left = "spent" if move.is_spent else f"{uses.left} left" if uses else ""
            said = "".join(f"{words}, " for words in (left, entry.listed.remark) if words)
            label = (f"{move.label} ", "dim" if move.is_spent else "strong")
            line = (label, (said, "bad" if move.is_spent else "warn"), (move.text, ""))
            found.append(list(wrap(line, width)))
    described = {move.plan.entry.listed.name for move in moves if move.plan.entry}
    listed = dict.fromkeys(entry.listed.name for entry in spells.known(state, caster))
    if others := [name for name in listed if name not in described]:
        found.append(paragraphs([f"Also: {', '.join(others)}"], width, "dim"))
    return found if len(found) > 1 else []
