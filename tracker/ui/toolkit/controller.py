"""A screen's state and its one key router, with nothing of Textual in it."""

from collections.abc import Callable, Sequence

from tracker.errors import TrackerError
from tracker.session.progress import Progress
from tracker.ui.toolkit import themes
from tracker.ui.toolkit.lines import Line, at_most, block, fit, paragraphs, width_of
from tracker.ui.toolkit.settings import Settings

Hint = tuple[str, str]
CANCEL = ("escape", "ctrl+c", "ctrl+g")
HELP = ("?", "help")
SMALLEST = (30, 8)


class Mode:
    """While one is open it gets every key, and may take over parts of the screen."""

    hints: Sequence[Hint] = (("Esc", "cancel"),)
    behind: "Mode | None" = None  # Where closing it leads.
    takes_commands = False  # So a word such as force can be added.

    @property
    def wants_text(self) -> bool:
        """Whether `?` is a character to it just now, and not a call for help."""
        return False

    def press(self, key: str) -> None:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        """Only a prompt takes one: as keys, it could do anything."""

    def prepare(self) -> None:
        """No key is waiting, so slow work that the next one will need can be done now."""

    def cancelled(self) -> None:
        """Esc has closed it."""

    def page(self, width: int, height: int) -> list[Line] | None:
        """In place of the whole table."""
        return None

    def panel(self, width: int, height: int) -> list[Line] | None:
        """In place of the panes."""
        return None

    def notes(self, width: int) -> list[Line]:
        """What goes with its panel: under it if there is room, or else in the journal's place."""
        return []

    def outlook(self, width: int) -> list[Line]:
        """Just above the prompt line."""
        return []

    def prompt(self, width: int) -> Line:
        return ()

    def footer(self) -> Sequence[Hint]:
        return self.hints


class Controller:
    has_help = True

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.mode: Mode | None = None
        self.message: tuple[str, ...] = ()
        self.failed = False  # The message is an error.
        self.is_closing = False
        self.successor: Controller | None = None
        self.use_theme(settings.theme or themes.usual())

    def use_theme(self, theme: str) -> None:
        self.palette = themes.Palette(themes.load(theme), self.settings.ascii)
        self.theme = theme

    def press(self, key: str) -> None:
        self.message, self.failed = (), False
        if key in CANCEL:
            if self.mode:
                self.attempt(self.mode.cancelled)
            self.cancel()
        elif key == "?" and self._offers_help():
            page = self.help()
            page.behind, self.mode = self.mode, page
        else:
            self.attempt(lambda: self.mode.press(key) if self.mode else self.act_on(key))

    def paste(self, text: str) -> None:
        self.message, self.failed = (), False
        self.attempt(lambda: self.mode.paste(text) if self.mode else self.pasted(text))

    def is_bound(self, key: str) -> bool:
        """Whether the user's settings give this key an action."""
        bound = ([keys] if isinstance(keys, str) else keys for keys in self.settings.keys.values())
        return any(key == own.lower() for keys in bound for own in keys)

    def show_progress_on(self, progress: Progress) -> None:
        """Slow work is to be shown with this."""

    def attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except TrackerError as error:
            self.message, self.failed = (str(error),), True

    def fail(self, message: str) -> None:
        self.mode, self.message, self.failed = None, (message,), True

    def cancel(self) -> None:
        self.mode = self.mode and self.mode.behind

    def help(self) -> Mode:
        raise NotImplementedError

    def _offers_help(self) -> bool:
        return bool(self.mode and not self.mode.wants_text and self.has_help)

    def act_on(self, key: str) -> None:
        """A key pressed with no mode open."""

    def pasted(self, text: str) -> None:
        """Text pasted with no mode open."""

    def poll(self) -> bool:
        """Whether someone else has changed what the screen shows."""
        return False

    @property
    def is_busy(self) -> bool:
        """Whether work in the background will soon have something to show."""
        return False

    def close(self) -> None:
        """The screen is closing."""

    def header(self, width: int) -> Line:
        raise NotImplementedError

    def body(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def hints(self) -> Sequence[Hint]:
        """The last is always shown."""
        raise NotImplementedError

    def frame(self, width: int, height: int) -> list[Line]:
        if width < SMALLEST[0] or height < SMALLEST[1]:
            return block(paragraphs(["Make the window larger."], width), width, height)
        mode, room = self.mode, height - 3
        page = mode.page(width, room) if mode else None
        # A body may use the prompt's row too, for what a prompt can cover.
        rows = block(self.body(width, room) if page is None else page[:room], width, room + 1)
        prompt = mode.prompt(width) if mode else ()
        over = self.said(width) or (mode.outlook(width) if mode else [])
        over = [fit(line, width, "bar") for line in at_most(over, max(2, room // 2))]
        over += [fit(prompt, width)] if prompt else []
        rows[len(rows) - len(over) :] = over
        hints = [
            *(mode.footer() if mode else self.hints()),
            *([HELP] if self._offers_help() else []),
        ]
        header = fit(self.header(width), width, "bar")
        return [header, *rows, fit(_footer(hints, width), width, "bar")]

    def said(self, width: int) -> list[Line]:
        return paragraphs(self.message, width, "bad" if self.failed else "strong")


def _footer(hints: Sequence[Hint], width: int) -> Line:
    parts: list[Line] = [((f" {key}", "key"), (f" {label} ", "")) for key, label in hints]
    shown: Line = ()
    for part in parts[:-1]:
        if width_of((*shown, *part, *parts[-1])) <= width:
            shown += part
    return (*shown, *parts[-1])
