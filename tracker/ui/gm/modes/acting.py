"""Who acts when the attack prompt is opened, at whom, and with what."""

from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.rules.creatures import repertoire, spells
from tracker.rules.effects import features
from tracker.ui.gm import reactions
from tracker.ui.gm.controller import GmController
from tracker.ui.gm.modes.attack import AttackMenu
from tracker.ui.gm.moves import Move, SpellMove, moves_of
from tracker.ui.toolkit.controller import Mode
from tracker.ui.toolkit.menu import Menu, Option
from tracker.views.cues import Cue


def open_attack(gm: GmController) -> AttackMenu:
    """The active monster attacks the selection, unless monsters have been picked out to attack."""
    state, active, chosen = gm.state, gm.state.active, gm.targets
    gm.ids(chosen)

    def is_armed(creature: Creature) -> bool:
        actions = repertoire.actions_of(state, creature)
        if not repertoire.is_on_its_feet(state, creature):
            return any(action.cue == "falls" for action in actions)
        return bool(actions or spells.known(state, creature))

    picked = [found for found in chosen if found.monster == chosen[0].monster and is_armed(found)]
    on_purpose = gm.selection.follows_a_tag or gm.selection.marks
    answers = []
    if on_purpose and len(picked) == 1 and not picked[0].pc and picked[0] is not active:
        answers = reactions.answers(state, picked[0], gm.session.library)
    is_picked_out = on_purpose and picked and active and _acts_itself(state, picked[0], active)
    if active and is_armed(active) and not (is_picked_out or answers):
        picked = [active]
    if not picked:
        raise TrackerError(
            "Select a monster with a stat block, or give someone an attack with :action."
        )
    aimed = [found for found in chosen if found.foe != picked[0].foe]
    if answers:
        aimed = reactions.provokers(state, picked[0])
    elif not aimed and active and not active.lair and active.foe != picked[0].foe:
        aimed = [active]
    moves = moves_of(state, picked[0], gm.session.library)
    menu = AttackMenu(gm, picked, aimed, moves)
    names = [move.written.name for move in moves]
    menu.index = names.index(answers[0].written.name) if answers else _likeliest(menu)
    return menu


def _acts_itself(state: Campaign, picked: Creature, active: Creature) -> bool:
    """Whether one that the GM has picked out is to act, and is not the target of whoever is up."""
    legendary = picked.feature(features.LEGENDARY_ACTIONS)
    if picked.foe == active.foe or picked.down or (active.pc and legendary and legendary.left):
        return True
    actions = (action for action in repertoire.actions_of(state, active) if action.harms)
    return active.pc and not any(repertoire.is_possible(state, a, active, picked) for a in actions)


def _likeliest(menu: AttackMenu) -> int:
    state, actor = menu.gm.state, menu.attackers[0]
    target = menu.aimed[0] if menu.aimed else None
    is_off_turn = state.active is not None and state.active.id != actor.id

    def rank(move: Move) -> tuple[bool, ...]:
        written = move.written
        return (
            repertoire.is_possible(state, written, actor, target),
            actor.down and written.cue == "falls",
            is_off_turn and written.kind == "legendary" and move.action.harms,
            bool(target) and written.harms and not isinstance(move, SpellMove),
        )

    return menu.moves.index(max(menu.moves, key=rank))


def open_due(gm: GmController) -> Mode:
    """An aura or the like that has come due, whoever is up."""

    def aim(cue: Cue) -> AttackMenu:
        move = Move(gm.state, cue.bearer, cue.action)
        return AttackMenu(gm, [cue.bearer], [cue.at] if cue.at else [], [move])

    if not gm.cues:
        raise TrackerError("No aura, gaze or lasting spell is due.")
    if len(gm.cues) == 1:
        return aim(gm.cues[0])
    options = [
        Option(str(n) if n < 10 else "", cue.action.name, None, cue.bearer.name, aim(cue))
        for n, cue in enumerate(gm.cues, 1)
    ]
    return Menu(gm, "Due now", options)
