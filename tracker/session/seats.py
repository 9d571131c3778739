"""All that a player may do from a seat.

A seat is judged by the table as players see it, so no answer can tell of a hidden creature.
"""

from msgspec import Struct
from msgspec.structs import replace

from tracker.commands import language, registry
from tracker.commands.context import Context
from tracker.commands.language import Parsed, UnknownCommand
from tracker.commands.registry import Command
from tracker.commands.requests import Request, Work
from tracker.commands.words import quote
from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.model.events.fights import TurnBegan
from tracker.model.intents.base import Intent
from tracker.model.intents.fights import AheadOfTurn, AnswerSaves, EndTurn, RollDice, SetInitiative
from tracker.model.intents.health import RollDeathSave, UseFeature
from tracker.model.intents.seats import AnswerOwnSave
from tracker.model.intents.time import SpendHitDice
from tracker.model.pending import DeathSaveDue, SaveDue
from tracker.model.refusals import Refused
from tracker.notation.dice import number
from tracker.notation.plurals import counted
from tracker.notation.text import fold, listed
from tracker.rules import engine
from tracker.rules.actions import own_saves
from tracker.rules.creatures.figures import without_secrets
from tracker.rules.rests import hit_dice
from tracker.rules.rolls.roller import Roller
from tracker.views.narration import seats as _wording  # noqa: F401
from tracker.views.players import save_title, saves_due

SEAT_COMMANDS = ("use", "next", "init", "save", "deathsave", "spend", "roll")
SAVES = ("save", "deathsave")
_DICE_PER_ROLL = 1000


class Offer(Struct, frozen=True):
    """Something that a seat can do just now."""

    command: str
    label: str
    words: str = ""  # What follows the command.
    d20s: int = 0  # How many faces of real dice it takes.

    def line(self, typed: str = "") -> str:
        """`typed` is what the player adds: a score, a formula, or the faces of their dice."""
        if self.command in SAVES and typed.strip():
            faces = (number(face, "The die", 1, 20) for face in typed.replace(",", " ").split())
            typed = f"rolled={','.join(map(str, faces))}"
        elif self.command not in ("init", "roll"):
            typed = ""
        return " ".join(filter(None, (self.command, self.words, typed.strip())))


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
            _answer(engine.as_players_see(context.state).state, seat, parsed), parsed.line
        )
    return language.read(parsed, context, given=(seat,))


def _answer(shown: Campaign, seat: int, parsed: Parsed) -> AnswerOwnSave:
    """`save` is for the first that is due, and `save 2` for the second."""
    kind, what = (
        (SaveDue, "save") if parsed.command.name == "save" else (DeathSaveDue, "death save")
    )
    due = [item for item in saves_due(shown, seat) if isinstance(item, kind)]
    if not due:
        raise TrackerError(f"No {what} is due from you.")
    which = " ".join(word.text for word in parsed.words) or "1"
    item = {str(place): item for place, item in enumerate(due, 1)}.get(which)
    if not item:
        raise TrackerError("A seat answers only a save that is due, as in: save rolled=14")
    d20s = _d20s(shown, seat, item)
    if len(parsed.faces) > d20s:
        raise TrackerError(f"That save takes {counted(d20s, 'd20') if d20s else 'no d20'}.")
    if any(face > 20 for face in parsed.faces):
        raise TrackerError(f"A d20 cannot show {max(parsed.faces)}.")
    return AnswerOwnSave(item, d20s, parsed.faces)


def _d20s(shown: Campaign, seat: int, item: SaveDue | DeathSaveDue) -> int:
    """Two with advantage or disadvantage, and none if it fails by itself. Secrets do not count."""
    known = replace(
        shown, creatures=shown.creatures | {seat: without_secrets(shown.creatures[seat])}
    )
    intent = AnswerSaves((item.id,)) if isinstance(item, SaveDue) else RollDeathSave((seat,))
    for count in range(2):
        try:
            step = engine.preview(known, intent, [10] * count)
        except Refused:
            return count
        if step.events or step.needs != "d20":
            return count
    return 2


def offers(state: Campaign, seat: int) -> list[Offer]:
    """What a screen puts in front of this player, the most pressing first."""
    shown = engine.as_players_see(state).state
    own = shown.creatures.get(seat)
    if not own or not own.pc or own.hidden:
        return []
    found: list[Offer] = []
    for item in saves_due(shown, seat):
        place = 1 + sum(offer.command == "save" for offer in found)
        words = str(place) if place > 1 and isinstance(item, SaveDue) else ""
        found.append(
            Offer(item.answers[0], save_title(shown, item), words, _d20s(shown, seat, item))
        )
    if not own.dead and not _initiative_refusal(shown, own):
        found.append(Offer("init", "Initiative"))
    if not hit_dice.obstacle(shown, without_secrets(own)):
        sizes = (f"d{size.sides}" for size in own.hit_dice if size.left)
        found += [Offer("spend", size, size) for size in sizes]
    found += [Offer("use", one.name, quote(one.name)) for one in own.features if one.left]
    if shown.combat and shown.combat.active == seat:
        found.append(Offer("next", "End turn"))
    return [*found, Offer("roll", "Roll")]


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
            if refusal := _initiative_refusal(shown, own):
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
        case AnswerOwnSave(item) if item in saves_due(shown, seat):
            if isinstance(item, SaveDue) and _is_for_a_turn_not_yet_over(state, seat, item):
                raise TrackerError("The GM is not ready for that save. Try again in a moment.")
            intent = work
        case UseFeature() if own.feature(work.name):
            intent = replace(work, who=seat)
        case _:
            raise TrackerError("Only the GM can do that.")
    begun = [
        at
        for at, event in ahead.events
        if isinstance(event, TurnBegan) and event.creature.id == seat
    ]
    return AheadOfTurn(seat, begun[-1], intent) if begun else intent


def _is_for_a_turn_not_yet_over(state: Campaign, seat: int, item: SaveDue) -> bool:
    """A turn that was ended early passes, and calls for its saves, only when its time comes."""
    ended = state.combat and seat in state.combat.ended_early
    return bool(ended) and not own_saves.same_save(state, item)


def _initiative_refusal(shown: Campaign, own: Creature) -> str:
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
