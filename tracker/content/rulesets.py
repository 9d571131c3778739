"""Rule sets: the shipped ones, a GM's own files, and changing one key."""

import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import structs

from tracker.content.strict_toml import MAX_KEY_PARTS, convert, parse_toml, read_toml
from tracker.errors import TrackerError
from tracker.model.ruleset import RuleSet
from tracker.notation.names import did_you_mean
from tracker.notation.text import listed, quoted
from tracker.notation.values import GAMES, Written
from tracker.packs.game_packs import PACKS, SUPPLIED, merged, supplied
from tracker.storage.user_files import read_text
from tracker.storage.validation.rule_sets import check_rules

DEFAULT = "vf5e"
PARTS = ("game", "health", "rests")
_DATA = Path(__file__).parent / "rule_sets"

_HEADER = """\
# Copy this file, change what you like, and use it with `tracker new NAME --rules FILE`, or in a
# running campaign with `rules FILE`.
#
# To borrow a whole part from another rule set, replace its tables with one line up here, such as
#   health = "bruises-wounds"
# Formulas are dice with variables: level, proficiency, max, hit_dice, the modifiers str, dex, con,
# int, wis and cha, and the scores con_score and so on. Division rounds down.
# The game's effects and classes come with it. Add your own, or change one, under [effects.NAME].
"""


@cache
def _catalog() -> dict[str, Any]:
    return read_toml(_DATA / "catalog.toml")


def shipped() -> dict[str, str]:
    """Each shipped rule set's name, and a line about it."""
    return {name: entry["about"] for name, entry in _catalog().items()}


def offered(folder: Path) -> dict[str, str]:
    """Those, and then the GM's own."""
    return shipped() | {path.stem: f"your own: {path}" for path in sorted(folder.glob("*.toml"))}


def text_of(name: str, folder: Path | None = None) -> str:
    """A GM's own file as it is, or a shipped rule set as one commented file that stands alone."""
    if path := _own_file(name, folder):
        return read_text(path)
    entry = _catalog().get(name.lower())
    if not entry:
        hint = did_you_mean(name, _catalog()) or " `tracker rules` lists them."
        raise TrackerError(f"There is no rule set {quoted(name)}.{hint}")
    game, health, rests = entry["parts"]
    files = (
        PACKS / game / "game.toml",
        _DATA / "health" / f"{health}.toml",
        _DATA / "rests" / f"{rests}.toml",
    )
    parts = [file.read_text("utf-8") for file in files]
    return "\n".join([f'{_HEADER}name = "{name.lower()}"\nabout = "{entry["about"]}"\n', *parts])


def load(name_or_file: str, folder: Path | None = None) -> RuleSet:
    """A shipped rule set, one of the GM's own in `folder`, or a file."""
    if path := _own_file(name_or_file, folder):
        return _build({"name": path.stem} | read_toml(path), path.name)
    return _build(_shipped_data(name_or_file), name_or_file)


def _own_file(name_or_file: str, folder: Path | None) -> Path | None:
    """The file that this names, unless it is meant for a shipped rule set."""
    if name_or_file.lower() in _catalog():
        return None
    # Unlike pathlib's, these calls raise nothing for a name that no file could have.
    path = Path(os.path.expanduser(name_or_file))
    if folder and os.path.isfile(own := folder / f"{name_or_file}.toml"):
        return own
    return path if os.path.isfile(path) or path.suffix or len(path.parts) > 1 else None


def _shipped_data(name: str) -> dict[str, Any]:
    return parse_toml(text_of(name), name)


def _build(data: dict[str, Any], source: str, with_pack: bool = True) -> RuleSet:
    whole = data.pop("base", None)
    for part in PARTS:
        own = data.get(part, {})
        own = {"base": own} if isinstance(own, str) else own
        base = own.pop("base", whole) if isinstance(own, dict) else None
        if base is None:
            continue
        if str(base).lower() not in _catalog():
            allowed = listed(_catalog(), "or", most=40)
            raise TrackerError(f"{source}: {part} names {quoted(str(base))}, but takes {allowed}.")
        data[part] = merged(_shipped_data(base)[part], own)
    game = data.get("game")
    if with_pack and isinstance(game, dict) and game.get("name") in GAMES:
        own_parts = {part: data.pop(part) for part in SUPPLIED if part in data}
        if isinstance(effects := own_parts.get("effects"), dict):
            own_parts["effects"] = {name.lower(): effect for name, effect in effects.items()}
        data |= merged(supplied(game["name"]), own_parts)
    rules = convert(data, RuleSet, source)
    check_rules(rules, source)
    return rules


def _settings(value: object, prefix: str = "") -> Iterator[tuple[str, object]]:
    """Every key with its value: tables too, and the keys that a file may leave out."""
    items: dict[str, object] = value if isinstance(value, dict) else {}
    if isinstance(value, Written):
        items = dict(zip(value.__struct_encode_fields__, structs.astuple(value), strict=True))
    for key, item in items.items():
        yield prefix + key, item
        yield from _settings(item, f"{prefix}{key}.")


def _full_key(key: str, settings: dict[str, object]) -> str:
    if key in settings:
        return key
    if key.count(".") >= MAX_KEY_PARTS:
        raise TrackerError(f"{quoted(key)} has more than {MAX_KEY_PARTS} parts, the limit.")
    pattern = re.compile(r"(.*\.)?" + r"\.(.*\.)?".join(map(re.escape, key.split("."))))
    found = [known for known in settings if pattern.fullmatch(known)]
    found = [known for known in found if not known.startswith(("effects.", "classes."))] or found
    found = [known for known in found if settings[known]] or found
    if len(found) > 1:
        raise TrackerError(f"{quoted(key)} could be {listed(found, 'or')}.")
    if not found and key.split(".")[0] not in (*PARTS, *SUPPLIED):
        ends = {".".join(known.split(".")[-1 - key.count(".") :]) for known in settings}
        hint = did_you_mean(key, sorted(ends)) or " Try one like rests.short.length."
        raise TrackerError(f"These rules have no key {quoted(key)}.{hint}")
    return found[0] if found else key


def _typed(text: str) -> Any:
    try:
        return parse_toml(f"value = {text}", "")["value"]
    except TrackerError:
        return text


def with_key(rules: RuleSet, key: str, text: str) -> tuple[RuleSet, str]:
    """The rules with one key changed, and that key in full: `short.length` is enough to name it."""
    data, settings = msgspec.json.decode(msgspec.json.encode(rules)), dict(_settings(rules))
    full, value = _full_key(key.lower(), settings), _typed(text)
    if isinstance(settings.get(full), tuple):
        items = text.strip("[]").split(",") if value is not False else []
        value = [_typed(item.strip()) for item in items if item.strip()]
    try:
        return _with_value(data, full, value), full
    except TrackerError:
        if type(value) is not int or type(settings.get(full)) is int:
            raise
        return _with_value(data, full, text), full  # A formula may be a plain number.


def _with_value(data: dict[str, Any], key: str, value: Any) -> RuleSet:
    for step in reversed(key.split(".")):
        value = {step: value}
    return _build(merged(data, value), "The rules", with_pack=False)
