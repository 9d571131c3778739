"""Beginning and ending a fight, morale, and bringing an encounter to the table."""

from collections import Counter

from msgspec.structs import replace

from tracker.rules import conditions, endings, initiative, rests, roster, standing, turns
from tracker.rules.campaign import Campaign, Combat, Encounter, Reminder, Shown
from tracker.rules.creature import Creature
from tracker.rules.draft import Draft
from tracker.rules.durations import seconds, span
from tracker.rules.errors import TrackerError
from tracker.rules.text import counted, listed


def begin(draft: Draft) -> None:
    state = draft.state
    if not any(not one.dead and not one.benched for one in state.table):
        raise TrackerError("Nobody is on the table. Add someone first, as in: add goblin x4")
    draft.set(questions=(), step=None)
    rests.disturb(draft)
    draft.tell("A fight begins.", True, "heading")
    combat = Combat(state.now, 1, Shown(1, state.now), fresh=True)
    draft.set(combat=combat)
    for question in state.questions:
        if question.kind in ("timer", "light"):
            draft.ask(question)
    initiative.roll(draft, state.table)
    if draft.rules.game.by_side:
        draft.set(order=tuple(sorted(state.order, key=lambda id: draft[id].foe)))
    initiative.sort(draft)
    turns.seek(draft, 0)


def engage(draft: Draft, encounter: Encounter) -> None:
    if not encounter.bands:
        draft.tell(f"{encounter.text.rstrip('.')}.", public=True)
        return
    party = draft.state.party
    foes = roster.deploy(draft, encounter.bands)
    for creature in party * encounter.party_surprised + foes * encounter.foes_surprised:
        conditions.surprise(draft, creature.id)
    if not draft.state.combat:
        begin(draft)


def end(draft: Draft) -> None:
    combat, state = turns.combat_of(draft), draft.state
    length = state.now + state.round_length - combat.began
    if unit := state.rules.game.fight_rounds_up_to:
        length = -(-length // seconds(unit)) * seconds(unit)
    endings.amend(draft, lambda held: replace(held, point=None))
    conditions.expire(draft, endings.bearers(draft))
    turns.end_round(draft, combat.began + length - state.now)
    notices = tuple(one for one in draft.state.reminders if one.kind in ("notice", "concentration"))
    draft.set(combat=None, reminders=notices, order=tuple(sorted(state.order)))
    conditions.expire(draft, endings.bearers(draft))
    for one in draft.state.table:
        if one.initiative is not None and not one.fixed:
            draft.change(one.id, initiative=None)
    rounds = counted(combat.round, "round")
    draft.tell(f"The fight ends after {rounds} ({span(length)}).", "The fight ends.", "heading")
    _sum_up(draft, combat)
    # A troll that lies at 0 HP when the fight is called over has been dealt with.
    down = (one for one in draft.state.table if one.foe and one.down)
    gone = {one.id for one in down if one.dead or standing.regeneration(draft.state, one)}
    roster.clear_away(draft, gone | {one.id for one in draft.state.table if one.lair})
    if broken := draft.state.broken:
        title = rests.rule_of(state, broken).title
        draft.tell(
            f"The {title} lost {span(broken.lost)}. Start it again with resume.", kind="turn"
        )


def _sum_up(draft: Draft, combat: Combat) -> None:
    state = draft.state
    beaten = [*combat.fallen, *((one.kind, one.xp) for one in roster.beaten(state.table))]
    for one in roster.beaten(state.table):
        draft.change(one.id, tallied=True)
    if beaten:
        kinds = Counter(kind for kind, _ in beaten)
        xp, heads = sum(xp for _, xp in beaten), len(state.party)
        share = f", {xp // heads:,} each" if heads > 1 else ""
        names = listed(f"{count} × {kind}" for kind, count in kinds.items())
        draft.tell(f"Defeated: {names}." + (f" {xp:,} XP{share}." if xp else ""))
    if left := [one.name for one in _standing(state)]:
        draft.tell(f"Still on the table: {listed(left)}.")


def _standing(state: Campaign) -> list[Creature]:
    return [one for one in state.table if one.foe and not one.down and not one.benched]


def watch_morale(draft: Draft) -> None:
    """Offer the foes' morale check at their first death, and again when half are down."""
    state, combat = draft.state, draft.state.combat
    if not combat or not state.rules.game.morale or combat.morale_checks >= 2:
        return
    upright = len(_standing(state))
    down = len(roster.beaten(state.creatures.values())) + len(combat.fallen)
    reached = 2 if down >= upright else min(down, 1)
    if upright and reached > combat.morale_checks:
        draft.set(combat=replace(combat, morale_checks=reached))
        text = f"Morale check: {'half the foes are down' if reached == 2 else 'first death'}"
        draft.tell(f"{text}.", kind="alert")
        draft.remind(Reminder("morale", text, state.now))


def check_morale(draft: Draft) -> None:
    state, game = draft.state, draft.rules.game
    kinds = {one.kind: one.morale or game.usual_morale for one in _standing(state)}
    if not kinds:
        raise TrackerError("No foes are standing, so there is no morale to check.")
    roll = draft.roll(game.morale or "2d6")
    results = (
        f"{kind} ({score}) {'breaks' if roll.total > score else 'holds'}"
        for kind, score in kinds.items()
    )
    draft.tell(f"Morale {roll}: {listed(results)}.")
    draft.set(reminders=tuple(one for one in state.reminders if one.kind != "morale"))
