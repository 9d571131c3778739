"""Which key does which action, with the user's changes."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from tracker.rules.campaign import Campaign
from tracker.rules.errors import TrackerError
from tracker.rules.text import did_you_mean, quoted
from tracker.ui.desk import CANCEL, Hint
from tracker.ui.views.notices import saves_matter, waiting

if TYPE_CHECKING:
    from tracker.ui.gm import GmDesk

_NAMED = re.compile(
    r"enter|tab|backspace|delete|insert|home|end|pageup|pagedown|up|down|left|right"
    r"|f[1-9]|f1[0-2]|ctrl\+[abdefklnoprtuvwxyz]|shift\+(?:tab|up|down|left|right)"
)
_LABELS = {" ": "Space", "up": "↑", "down": "↓", "pageup": "PgUp", "pagedown": "PgDn"}
_FOOTERS = {
    "empty": ("party", "add", "command", "palette", "quit"),
    "encounter": ("engage", "ignore", "reroll", "undo", "command"),
    "fight": (
        "next",
        "damage",
        "heal",
        "condition",
        "attack",
        "undo",
        "end",
        "add",
        "save",
        "command",
    ),
    "calm": ("add", "fight", "turn", "rest", "damage", "heal", "undo", "light", "pass", "command"),
}


class Action(Struct, frozen=True):
    name: str
    keys: tuple[str, ...]
    about: str
    example: str
    do: Callable[["GmDesk"], object]
    answer: bool = (
        False  # It works when the clock has stopped, and then goes before any other on its key.
    )


def label(key: str) -> str:
    if key.startswith("ctrl+"):
        return f"^{key[-1].upper()}"
    return _LABELS.get(key) or (key.title() if len(key) > 1 else key)


class Keymap:
    def __init__(self, actions: Sequence[Action], own: Mapping[str, str | list[str]]) -> None:
        self.actions = {action.name: action for action in actions}
        self.keys = {action.name: action.keys for action in actions}
        for name, keys in own.items():
            if name not in self.actions:
                hint = did_you_mean(name, self.actions) or " The manual's key table names them."
                raise TrackerError(f"settings.toml: there is no action {quoted(name)}.{hint}")
            self.keys[name] = tuple(
                _key(name, k) for k in ([keys] if isinstance(keys, str) else keys)
            )
        self._bound: dict[tuple[str, bool], Action] = {}
        for action in actions:
            for key in self.keys[action.name]:
                other = self._bound.setdefault((key, action.answer), action)
                if other is not action:
                    raise TrackerError(
                        f"settings.toml: the key {quoted(label(key))} is on both {other.name} and "
                        f"{action.name}. Give one of them another key."
                    )

    def action(self, key: str, state: Campaign) -> Action | None:
        asked = bool(state.pending and state.pending.kind != "dying")
        return self._bound.get((key, asked)) or self._bound.get((key, False))

    def label(self, name: str, most: int = 1) -> str:
        return " ".join(map(label, self.keys[name][:most]))

    def hints(self, state: Campaign) -> list[Hint]:
        scene = "fight" if state.combat else "calm" if state.order else "empty"
        scene = "encounter" if state.pending and state.pending.encounter else scene
        found = [(self.label("answer"), verb)] if (verb := waiting(state)) else []
        if state.offer or (state.reminders and verb != "noted"):
            found.append((self.label("dismiss"), "skip"))
        if state.pending and state.pending.kind == "light":
            found.append((self.label("light"), "light"))
        if state.rest and not state.pending and not state.combat:
            found.append((self.label("rest"), "this rest"))
        if saves_matter(state):
            found += [(self.label("save"), "who saved"), (self.label("use"), "use")]
        for name in (*_FOOTERS[scene], "help"):
            found.append(("0-9" if name == "damage" else self.label(name), name))
        return [hint for n, hint in enumerate(found) if hint[0] and hint[0] not in dict(found[:n])]


def _key(action: str, text: str) -> str:
    key = text if len(text) == 1 else text.lower().replace("space", " ", text.lower() == "space")
    where = f"settings.toml: keys.{action} is {quoted(text)}"
    if key in CANCEL or re.fullmatch("[A-Z0-9]", key):
        raise TrackerError(
            f"{where}, but capitals are tags, digits are damage, and Esc, ctrl+c and ctrl+g cancel."
        )
    if not (len(key) == 1 and key.isprintable()) and not _NAMED.fullmatch(key):
        raise TrackerError(f'{where}, which a terminal cannot send. Try "x", "f2" or "ctrl+x".')
    return key
