"""What a page is sent, made from the players' view and the seat's offers alone."""

from tracker.notation.durations import TURN, time_left
from tracker.session.offers import Offer
from tracker.views import summaries
from tracker.views.figures import Figures
from tracker.views.phrases.creatures import health_level
from tracker.views.players import Heard, PlayersView, Seen

Json = dict[str, object]
_ALOUD, _ROLLS = 6, 5


def key_of(view: PlayersView, offer: Offer) -> str:
    """A page that has fallen behind cannot end a later turn, or answer a later save."""
    is_for_now = offer.command in ("next", "save", "deathsave")
    when = f"{view.elapsed} {view.round} {offer.label}" if is_for_now else ""
    return f"{offer.command} {offer.words} {when}".strip()


def _figures(own: Figures) -> Json:
    level = health_level(own.hp, own.max_hp)
    return {
        "hp": own.hp,
        "max": own.max_hp,
        "level": "bloodied" if own.bloodied and level == "hurt" else level,
        "pools": [
            {"name": pool.name.title(), "hp": pool.hp, "max": pool.max} for pool in own.pools
        ],
        "ac": own.ac_text,
        "initiative": own.initiative,
        "hitDice": [{"name": f"d{d.sides}", "left": d.left, "max": d.max} for d in own.hit_dice],
        "abilities": [{"name": f.name, "left": f.left, "max": f.max} for f in own.features],
    }


def _creature(seen: Seen) -> Json:
    return {
        "name": seen.name,
        "status": seen.status,
        "health": seen.health,
        "marks": summaries.seen_marks(seen),
        "figures": seen.figures and _figures(seen.figures),
    }


def frame(view: PlayersView, heard: Heard, offers: list[Offer]) -> Json:
    return {
        "date": view.date,
        "time": view.time,
        "night": view.night,
        "round": view.round,
        "rest": view.rest,
        "lights": [
            {"name": name, "left": time_left(left), "low": left <= TURN}
            for name, left in view.lights
        ],
        "supplies": view.supplies,
        "creatures": [_creature(seen) for seen in view.creatures],
        "active": view.active,
        "next": view.next,
        "own": view.own,
        "effects": view.effects,
        "aloud": heard.aloud[-_ALOUD:],
        "rolls": heard.rolls[-_ROLLS:],
        "offers": [
            {"key": key_of(view, o), "command": o.command, "label": o.label, "d20s": o.d20s}
            for o in offers
        ],
    }
