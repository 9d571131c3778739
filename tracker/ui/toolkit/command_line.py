"""The `:` line."""

from tracker.commands import registry
from tracker.ui.toolkit.campaign_controller import CampaignController
from tracker.ui.toolkit.lines import Line, at_most, paragraphs
from tracker.ui.toolkit.prompt import Prompt, as_if_typed


class CommandLine(Prompt):
    takes_commands = True

    def __init__(self, controller: CampaignController, text: str = "") -> None:
        super().__init__(
            controller, ":", lambda typed: typed or None, text, suggest=as_if_typed(controller, "")
        )
        self._recalled = -1
        self._stem = ""
        self._refused = False

    @property
    def wants_text(self) -> bool:
        return bool(self.editor.text)

    def press(self, key: str) -> None:
        refused, self._refused = self._refused, key == "enter"
        if key in ("up", "down"):
            self._recall(1 if key == "up" else -1)
        elif key == ":" and (refused or not self.editor.text):
            self.editor.set("")  # The next of several commands typed ahead.
        else:
            self._recalled = -1
            super().press(key)

    def _recall(self, step: int) -> None:
        if self._recalled < 0:
            self._stem = self.editor.text
        past = [line for line in self.controller.history if line.startswith(self._stem)]
        self._recalled = max(-1, min(len(past) - 1, self._recalled + step))
        self.editor.set(past[self._recalled] if self._recalled >= 0 else self._stem)

    def paste(self, text: str) -> None:
        # The lines of a pasted table become its rows.
        super().paste("; ".join(filter(str.strip, text.splitlines())))

    def submit(self) -> None:
        if self.editor.text.strip() in ("q", "quit", "wq", "exit"):
            self.controller.is_closing = True
        else:
            super().submit()

    def finished(self) -> None:
        if text := self.editor.text.strip():
            self.controller.history[:] = [
                text,
                *(line for line in self.controller.history if line != text),
            ]

    def outlook(self, width: int) -> list[Line]:
        name, space, rest = self.editor.text.lstrip().partition(" ")
        command = registry.named(name)
        if not space and not command:
            return []
        if command and not rest.strip() and not self.preview().ok and command.usage[:1] != "[":
            usage = [f"{command.name} {command.usage}".strip()] if command.usage else []
            return at_most(paragraphs(usage, width, "dim"), 3) or super().outlook(width)
        return super().outlook(width)
