"""What a creature can do, as rows of its pane."""

from typing import NamedTuple

from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.rules.actions import spelling_out
from tracker.rules.creatures import classes, repertoire
from tracker.ui.toolkit.lines import Line, paragraphs, wrap
from tracker.views import stat_block
from tracker.views.phrases.actions import action_figures, action_label, action_text
from tracker.views.phrases.formulas import in_words


class Rows(NamedTuple):
    on_turn: list[Line]
    off_turn: list[Line]
    casting: list[Line]
    spells: list[Line]
    traits: list[Line]


def rows(state: Campaign, creature: Creature, shape: tuple[int, bool]) -> Rows:
    width, whole = shape
    found = Rows([], [], [], [], [])
    # A player knows what their class does, and `x` gives the figures.
    by_class, only_named = classes.actions(state.rules, creature), []
    for written in repertoire.all_actions(state, creature):
        if written in by_class and not whole:
            only_named.append(written.name)
            continue
        action = spelling_out.for_creature(state.rules, written, creature)
        feature = creature.feature(action.spends or action.name)
        spent = feature is not None and not feature.left
        label = (f"{action_label(action)} ", "dim" if spent else "strong")
        is_rolled = action.has_mechanics and action.kind != "trait"
        text = stat_block.entry_text(action, state.rules)
        if is_rolled and not whole:
            text = action_figures(action, brief=True)
        elif action.about and not whole:
            text = in_words(action.about)
        line = (label, ("spent, " if spent else "", "bad"), (text, "" if is_rolled else "dim"))
        is_off_turn = action.kind in ("legendary", "reaction", "lair")
        part = found.off_turn if is_off_turn else found.on_turn if is_rolled else found.traits
        part.extend(wrap(line, width))
        if whole and action.text and action.text != text:
            part.extend(paragraphs([f"  {action.text}"], width, "dim"))
    if names := [name for name in only_named if not creature.feature(name)]:
        found.on_turn.extend(wrap(((", ".join(names), "strong"),), width))
    if monster := state.monsters.get(creature.monster):
        for heading, spells in stat_block.spell_lists_of(monster, creature):
            part = found.casting if heading == stat_block.CASTING else found.spells
            part.extend(wrap(((f"{heading} ", "strong"), (spells, "")), width))
    return found


def lair_rows(state: Campaign, lair: Creature, width: int, is_bare: bool) -> list[Line]:
    present = dict.fromkeys(other.monster for other in state.creatures.values() if other.monster)
    actions = [a for id in present for a in state.monsters[id].actions if a.kind == "lair"]
    if actions or not is_bare:
        return paragraphs((f"{a.name} {action_text(a)}" for a in actions), width)
    return paragraphs(
        [f'Its action is due. Keep them here with :set {lair.name} note="…"'], width, "dim"
    )
