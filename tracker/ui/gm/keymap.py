"""Which key does which action, with the user's changes."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from tracker.errors import TrackerError
from tracker.notation.names import did_you_mean
from tracker.notation.patterns import pattern
from tracker.notation.text import quoted
from tracker.ui.toolkit.controller import CANCEL

_NAMED = pattern(
    r"enter|tab|backspace|delete|insert|home|end|pageup|pagedown|up|down|left|right"
    r"|f[1-9]|f1[0-2]|ctrl\+[abdefklnoprtuvwxyz]|shift\+(?:tab|up|down|left|right)"
)
_LABELS = {" ": "Space", "up": "↑", "down": "↓", "pageup": "PgUp", "pagedown": "PgDn"}
Screen = TypeVar("Screen")


class Binding(Struct, Generic[Screen], frozen=True):
    name: str
    keys: tuple[str, ...]
    about: str
    example: str
    do: Callable[[Screen], object]
    answers: bool = False  # It works when the clock has stopped, and goes before others on its key.
    yields: bool = False  # It gives its key up to an action that the user puts there.


def label(key: str) -> str:
    if key.startswith("ctrl+"):
        return f"^{key[-1].upper()}"
    return _LABELS.get(key) or (key.title() if len(key) > 1 else key)


class Keymap(Generic[Screen]):
    def __init__(
        self, bindings: Sequence[Binding[Screen]], own: Mapping[str, str | list[str]]
    ) -> None:
        self.bindings = {binding.name: binding for binding in bindings}
        self.keys = {binding.name: binding.keys for binding in bindings}
        for name, keys in own.items():
            if name not in self.bindings:
                hint = did_you_mean(name, self.bindings) or " The manual's key table names them."
                raise TrackerError(f"settings.toml: there is no action {quoted(name)}.{hint}")
            self.keys[name] = tuple(
                _key(name, k) for k in ([keys] if isinstance(keys, str) else keys)
            )
        chosen = {key for name in own for key in self.keys[name]}
        for binding in bindings:
            if binding.yields and binding.name not in own:
                self.keys[binding.name] = tuple(key for key in binding.keys if key not in chosen)
        self._bound: dict[tuple[str, bool], Binding[Screen]] = {}
        for binding in bindings:
            for key in self.keys[binding.name]:
                other = self._bound.setdefault((key, binding.answers), binding)
                if other is not binding:
                    raise TrackerError(
                        f"settings.toml: the key {quoted(label(key))} is on both {other.name} and "
                        f"{binding.name}. Give one of them another key."
                    )

    def binding(self, key: str, answering: bool) -> Binding[Screen] | None:
        return self._bound.get((key, answering)) or self._bound.get((key, False))

    def label(self, name: str, most: int = 1) -> str:
        return " ".join(map(label, self.keys[name][:most]))


def _key(action: str, text: str) -> str:
    key = text if len(text) == 1 else text.lower()
    key = " " if key == "space" else key
    where = f"settings.toml: keys.{action} is {quoted(text)}"
    if key in CANCEL or re.fullmatch("[A-Z0-9]", key):
        raise TrackerError(
            f"{where}, but capitals are tags, digits are damage, and Esc, ctrl+c and ctrl+g cancel."
        )
    if not (len(key) == 1 and key.isprintable()) and not _NAMED.fullmatch(key):
        raise TrackerError(f'{where}, which a terminal cannot send. Try "x", "f2" or "ctrl+x".')
    return key
