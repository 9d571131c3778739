"""Dealing with whatever is waiting, with the tracker's dice or the table's."""

from typing import TYPE_CHECKING

from tracker.rules import glance
from tracker.rules.errors import TrackerError
from tracker.ui.lines import Line, paragraphs
from tracker.ui.modes.prompt import Prompt
from tracker.ui.views import notices

if TYPE_CHECKING:
    from tracker.ui.gm import GmDesk


def answer(desk: "GmDesk") -> None:
    state, pending = desk.state, desk.state.pending
    if not notices.waiting(state):
        return
    if pending:
        if notices.wants_a_die(state):
            desk.mode = die(desk)
        else:
            desk.run("resume")
    elif state.offer:
        desk.run("apply")
    elif state.reminders and state.reminders[0].kind == "notice":
        desk.run("dismiss")
    elif state.reminders:
        desk.mode = die(desk)
    elif notices.can_spend(state):
        from tracker.ui.modes.resting import HitDice

        desk.mode = HitDice(desk)
    else:
        desk.run("resume")


def die(desk: "GmDesk") -> Prompt:
    state = desk.state
    due = state.pending or state.reminders[0]
    who = state.creatures.get(due.who or 0)
    commands = {"check": "check", "morale": "morale", "dying": "deathsave", "death": "deathsave"}
    command = commands.get(due.kind, "save")

    def build(typed: str) -> str:
        now = desk.state
        if due not in (*now.questions, *now.reminders):
            raise TrackerError("Someone else has dealt with that.")
        verdict = next((one for one in ("pass", "fail") if typed and one.startswith(typed)), "")
        if verdict and command != "save":
            raise TrackerError("The face matters here, so type the number on the die.")
        rolled = f"rolled={','.join(typed.split())}" if typed[:1].isdecimal() else typed
        return f"{command} {desk.named([who]) if who else ''} {verdict or rolled}"

    label = state.pending.text if state.pending else glance.reminder(state, state.reminders[0])
    example = "Type the face of a real die" + (", or p for pass, f for fail" * (command == "save"))
    return _Roll(desk, label.rstrip("."), build, "", f"{example}. Enter alone rolls it.")


class _Roll(Prompt):
    def press(self, key: str) -> None:
        """It may have opened unasked, so until a face is begun, other keys do their usual work."""
        verdict = key in ("p", "f") and not self.desk.state.pending
        if self.editor.text or verdict or key.isdecimal() or key in ("enter", "backspace"):
            super().press(key)
        else:
            self.desk.mode = None
            self.desk.act_on(key)

    def outlook(self, width: int) -> list[Line]:
        return (
            super().outlook(width) if self.editor.text else paragraphs([self.example], width, "dim")
        )
