"""A line that becomes a command, with its outcome in view while it is typed."""

from collections.abc import Callable, Sequence

from tracker.commands.requests import Request
from tracker.errors import TrackerError
from tracker.model.intents.base import Ids
from tracker.session.session import Preview
from tracker.ui.toolkit import overriding
from tracker.ui.toolkit.campaign_controller import CampaignController
from tracker.ui.toolkit.controller import Hint, Mode
from tracker.ui.toolkit.editor import Editor
from tracker.ui.toolkit.lines import Line, paragraphs

Suggest = Callable[[str], tuple[int, list[str]]]  # Where the last word starts, and its endings.
MOST_PREVIEWED = 60


def _nothing(text: str) -> tuple[int, list[str]]:
    return 0, []


def as_if_typed(controller: CampaignController, lead: str, given: Ids = ()) -> Suggest:
    """The completions that the `:` line would give after `lead`, for the `given` creatures."""

    def suggest(text: str) -> tuple[int, list[str]]:
        start, words = controller.session.complete(lead + text, given)
        return start - len(lead), words

    return suggest


class Prompt(Mode):
    """`build` turns the text into a request or a command line. With None, the prompt closes."""

    def __init__(
        self,
        controller: CampaignController,
        label: str,
        build: Callable[[str], Request | str | None],
        text: str = "",
        example: str = "",
        suggest: Suggest = _nothing,
    ) -> None:
        self.controller = controller
        self.label = label
        self.build = build
        self.example = example
        self.suggest = suggest
        self.editor = Editor(text)
        self.seen = controller.state
        self._cycle: list[str] = []
        self._previewed: tuple[object, Preview] | None = None

    @property
    def wants_text(self) -> bool:
        return "=" in self.editor.text  # As in a note.

    def press(self, key: str) -> None:
        if key in ("tab", "shift+tab"):
            self._complete(key == "tab")
            return
        self._cycle = []
        if key == "enter":
            self.submit()
        else:
            self.editor.press(key)

    def paste(self, text: str) -> None:
        self.editor.insert(text.strip("\r\n"))

    def _complete(self, forward: bool) -> None:
        if len(self._cycle) < 2:
            start, words = self.suggest(self.editor.text)
            end = " " if len(words) == 1 and not words[0].endswith(("=", ":", "/")) else ""
            self._cycle = [self.editor.text[:start] + word + end for word in words]
        else:
            step = 1 if forward else -1
            self._cycle = self._cycle[step:] + self._cycle[:step]
        if self._cycle:
            self.editor.set(self._cycle[0])

    def submit(self) -> None:
        command = self.build(self.editor.text.strip())
        self.controller.mode = None
        try:
            if command:
                self.controller.run(command, self.seen)
        except TrackerError:
            # Enter again means it, whatever has changed.
            self.controller.mode, self.seen = self, self.controller.state
            raise
        self.finished()

    def finished(self) -> None:
        """The command has been run, or there was none."""

    def preview(self) -> Preview:
        key = self.editor.text.strip(), self.controller.version
        if not self._previewed or self._previewed[0] != key:
            try:
                command = self.build(key[0])
                found = self.controller.session.preview(command) if command else Preview(())
            except TrackerError as error:
                found = Preview((str(error),), ok=False)
            self._previewed = key, found
        return self._previewed[1]

    def outlook(self, width: int) -> list[Line]:
        preview = self.preview()
        lines = list(preview.lines[:MOST_PREVIEWED]) or ([self.example] if self.example else [])
        if not (preview.ok or self.takes_commands):
            lines = overriding.foreseen(lines)
        return paragraphs(lines, width, "good" if preview.ok and preview.lines else "dim")

    def prompt(self, width: int) -> Line:
        return self.editor.line(self.label, width)

    def footer(self) -> Sequence[Hint]:
        words = self.suggest(self.editor.text)[1]
        first = ("Tab", "  ".join(_as_many_as_fit(words))) if words else ("Enter", "do it")
        return first, ("Esc", "cancel")


def _as_many_as_fit(words: list[str], room: int = 38) -> list[str]:
    shown = words[:1]
    for word in words[1:]:
        if len("  ".join([*shown, word])) > room:
            return [*shown, "…"]
        shown.append(word)
    return shown
