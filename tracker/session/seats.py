"""All that a player may do from a seat.

A seat is judged by the table as players see it, so no answer can tell of a hidden creature.
"""

from msgspec.structs import replace

from tracker.commands import language, registry
from tracker.commands.context import Context
from tracker.commands.language import Parsed, UnknownCommand
from tracker.commands.registry import Command
from tracker.commands.requests import Request, Work
from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.events.fights import TurnBegan
from tracker.model.intents.base import Intent
from tracker.model.intents.fights import AheadOfTurn, Cast, EndTurn, RollDice, SetInitiative
from tracker.model.intents.health import UseFeature
from tracker.model.intents.seats import AnswerOwnSave
from tracker.model.intents.time import SpendHitDice
from tracker.notation.text import fold, listed
from tracker.rules import engine
from tracker.rules.rolls.roller import Roller
from tracker.session import seat_saves

SEAT_COMMANDS = ("use", "next", "init", "save", "deathsave", "spend", "roll")
SAVES = ("save", "deathsave")
_DICE_PER_ROLL = 1000


def commands() -> list[Command]:
    return [command for command in registry.commands() if command.name in SEAT_COMMANDS]


def character(state: Campaign, seat: int) -> Creature:
    creature = state.creatures.get(seat)
    if not creature or not creature.pc:
        raise TrackerError("Your character is not at the table.")
    return creature


def parse(line: str) -> Parsed:
    only_these = TrackerError(f"From a seat you can use only {listed(c.name for c in commands())}.")
    try:
        parsed = language.parse(line, names_given=True)
    except UnknownCommand:
        raise only_these from None
    if parsed.command.name not in SEAT_COMMANDS:
        raise only_these
    if parsed.forces or (parsed.faces and parsed.command.name not in SAVES):
        raise TrackerError("Only the GM can use force, and rolled= is only for your own saves.")
    return parsed


def read(parsed: Parsed, context: Context, seat: int) -> Request:
    """A seat never searches the table for a name: the error could name a hidden creature."""
    own, words = character(context.state, seat), parsed.words
    if words and fold(words[0].text) in (fold(own.name), fold(own.label)):
        parsed = replace(parsed, words=words[1:])
    if parsed.command.name == "deathsave":
        language.read(parsed, context, given=(seat,))  # It refuses any other word.
    if parsed.command.name in SAVES:
        return Request(
            seat_saves.read(engine.as_players_see(context.state).state, seat, parsed), parsed.line
        )
    return language.read(parsed, context, given=(seat,))


def permitted(state: Campaign, seen: Campaign | None, seat: int, work: Work) -> Intent:
    """What the rules are to do for this player, if they may ask for it."""
    character(state, seat)
    ahead = engine.as_players_see(state)
    shown, own = ahead.state, ahead.state.creatures[seat]
    match work:
        case RollDice():
            return RollDice(work.formula, in_the_open=True, who=seat)
        case SetInitiative():
            if work.score is None:
                raise TrackerError("Give your score, as in: init 17")
            if refusal := initiative_refusal(shown, own):
                raise TrackerError(refusal)
            return SetInitiative((seat,), work.score, by_player=True)
        case SpendHitDice():
            return replace(work, who=seat)
        case EndTurn():
            if seen and _turn(engine.as_players_see(seen).state) != _turn(shown):
                raise TrackerError("That turn is over, so nothing was done.")
            if not shown.combat or shown.combat.active != seat:
                raise TrackerError("There is no turn of yours to end.")
            intent: Intent = EndTurn(seat, by_player=True)
        case AnswerOwnSave():
            seat_saves.check(shown, seat, work.item)
            intent = work
        case UseFeature() if own.feature(work.name):
            intent = replace(work, who=seat)
        case Cast() if own.feature(work.via):  # The GM resolves the spell.
            intent = UseFeature(seat, work.via)
        case _:
            raise TrackerError("Only the GM can do that.")
    begun = [
        at
        for at, event in ahead.events
        if isinstance(event, TurnBegan) and event.creature.id == seat
    ]
    return AheadOfTurn(seat, begun[-1], intent) if begun else intent


def initiative_refusal(shown: Campaign, own: Creature) -> str:
    if shown.combat and not shown.combat.fresh:
        return "The fight is under way. Ask the GM to change your initiative."
    # With a second try, a player could find a monster's score by where it puts them.
    if shown.combat and own.initiative.called:
        return "You have entered your initiative. Ask the GM to change it."
    return ""


def _turn(state: Campaign) -> object:
    combat = state.combat
    return combat and (combat.began, combat.round, combat.active)


def dice_for_open_roll(state: Campaign, announcements: int) -> Roller:
    """These are apart from the campaign's, so the roll changes no state and leaves redo alone."""
    return Roller(~state.dice.seed, announcements * _DICE_PER_ROLL)
