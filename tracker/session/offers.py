"""What a screen puts in front of a player. `seats` still judges whatever they take up."""

from msgspec import Struct

from tracker.commands.words import quote
from tracker.model.campaign import Campaign
from tracker.model.pending import SaveDue
from tracker.notation.dice import number
from tracker.rules import engine
from tracker.rules.creatures.figures import without_secrets
from tracker.rules.rests import hit_dice
from tracker.session.seat_saves import count_d20s
from tracker.session.seats import SAVES, initiative_refusal
from tracker.views.players import save_title, saves_due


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


def offers_to(state: Campaign, seat: int) -> list[Offer]:
    """The most pressing first."""
    shown = engine.as_players_see(state).state
    own = shown.creatures.get(seat)
    if not own or not own.pc or own.hidden:
        return []
    found: list[Offer] = []
    for item in saves_due(shown, seat):
        place = 1 + sum(offer.command == "save" for offer in found)
        words = str(place) if place > 1 and isinstance(item, SaveDue) else ""
        found.append(
            Offer(item.answers[0], save_title(shown, item), words, count_d20s(shown, seat, item))
        )
    if not own.dead and not initiative_refusal(shown, own):
        found.append(Offer("init", "Initiative"))
    if not hit_dice.obstacle(shown, without_secrets(own)):
        sizes = (f"d{size.sides}" for size in own.hit_dice if size.left)
        found += [Offer("spend", size, size) for size in sizes]
    found += [Offer("use", one.name, quote(one.name)) for one in own.features if one.left]
    if shown.combat and shown.combat.active == seat:
        found.append(Offer("next", "End turn"))
    return [*found, Offer("roll", "Roll")]
