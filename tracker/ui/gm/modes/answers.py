"""Dealing with whatever is waiting, with the tracker's dice or the table's."""

from msgspec.structs import replace

from tracker.commands.requests import Request
from tracker.errors import TrackerError
from tracker.model.intents.base import Intent
from tracker.model.intents.fights import AnswerSaves, ApplyOutcome, CheckMorale, Dismiss
from tracker.model.intents.health import RollDeathSave
from tracker.model.intents.time import MakeCheck, Resume
from tracker.model.pending import (
    AnyPending,
    DeathSaveDue,
    HitDiceToSpend,
    MoraleDue,
    Outcome,
    SaveDue,
)
from tracker.notation.dice import number
from tracker.ui.gm.controller import GmController
from tracker.ui.gm.modes.resting import HitDiceMode
from tracker.ui.gm.panes import notices
from tracker.ui.toolkit.lines import Line, paragraphs
from tracker.ui.toolkit.prompt import Prompt
from tracker.views.phrases.pending import reminder_text


def answer(gm: GmController) -> None:
    item = notices.next_to_answer(gm.state)
    if not notices.verb_for_enter(gm.state):
        return
    if item and notices.wants_a_die(item):
        gm.mode = DiePrompt(gm, item)
    elif isinstance(item, Outcome):
        gm.run(Request(ApplyOutcome(), "apply"))
    elif isinstance(item, HitDiceToSpend):
        gm.mode = HitDiceMode(gm)
    elif item and item.is_reminder:
        dismiss(gm)
    else:
        gm.run(Request(Resume(), "resume"))


def dismiss(gm: GmController) -> None:
    item = next((item for item in gm.state.pending if item.can_be_dismissed), None)
    if not item:
        raise TrackerError("Nothing is waiting.")
    gm.run(Request(Dismiss(item.id), "dismiss"))


class DiePrompt(Prompt):
    def __init__(self, gm: GmController, item: AnyPending) -> None:
        self.gm, self.item = gm, item
        verdicts = ", or p for pass, f for fail" if isinstance(item, SaveDue) else ""
        example = f"Type the face of a real die{verdicts}. Enter alone rolls it."
        super().__init__(gm, reminder_text(gm.state, item).rstrip("."), self._request, "", example)

    def _request(self, typed: str) -> Request:
        item, owner = self.item, (self.item.owner,) if self.item.owner else ()
        if item not in self.gm.state.pending:
            raise TrackerError("Someone else has dealt with that.")
        verdict = next((word for word in ("pass", "fail") if typed and word.startswith(typed)), "")
        if verdict and not isinstance(item, SaveDue):
            raise TrackerError("The face matters here, so type the number on the die.")
        numbers = [] if verdict else typed.replace(",", " ").split()
        faces = tuple(number(face, "A face", 1) for face in numbers)
        intent: Intent
        match item:
            case SaveDue():
                intent = AnswerSaves((item.id,), verdict == "pass" if verdict else None)
            case DeathSaveDue():
                intent = RollDeathSave(owner)
            case MoraleDue():
                intent = CheckMorale()
            case _:
                intent = MakeCheck()
        words = f"rolled={','.join(map(str, faces))}" if faces else verdict
        return replace(self.gm.request(intent, item.answers[0], owner, words), faces=faces)

    def press(self, key: str) -> None:
        """It may have opened unasked, so until a face is begun, other keys do their usual work."""
        verdict = key in ("p", "f") and not self.item.stops_clock
        if self.editor.text or verdict or key.isdecimal() or key in ("enter", "backspace"):
            super().press(key)
        else:
            self.gm.mode = None
            self.gm.act_on(key)

    def outlook(self, width: int) -> list[Line]:
        if self.editor.text:
            return super().outlook(width)
        return paragraphs([self.example], width, "dim")
