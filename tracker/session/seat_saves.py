"""The saves that a player answers from their seat."""

from msgspec.structs import replace

from tracker.commands.language import Parsed
from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.model.intents.fights import AnswerSaves
from tracker.model.intents.health import RollDeathSave
from tracker.model.intents.seats import AnswerOwnSave
from tracker.model.pending import DeathSaveDue, SaveDue
from tracker.model.refusals import Refused
from tracker.notation.plurals import counted
from tracker.rules import engine
from tracker.rules.creatures.figures import without_secrets
from tracker.views.players import saves_due


def read(shown: Campaign, seat: int, parsed: Parsed) -> AnswerOwnSave:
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
    d20s = count_d20s(shown, seat, item)
    if len(parsed.faces) > d20s:
        raise TrackerError(f"That save takes {counted(d20s, 'd20') if d20s else 'no d20'}.")
    if any(face > 20 for face in parsed.faces):
        raise TrackerError(f"A d20 cannot show {max(parsed.faces)}.")
    return AnswerOwnSave(item, d20s, parsed.faces)


def count_d20s(shown: Campaign, seat: int, item: SaveDue | DeathSaveDue) -> int:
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


def check(shown: Campaign, seat: int, item: SaveDue | DeathSaveDue) -> None:
    if item not in saves_due(shown, seat):
        raise TrackerError("That save is not due from you.")
