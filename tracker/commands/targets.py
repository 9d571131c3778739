"""Which creatures a name, an abbreviation, a range or a group stands for."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from tracker.errors import TrackerError
from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.notation.names import did_you_mean, matching
from tracker.notation.patterns import pattern
from tracker.notation.plurals import singulars
from tracker.notation.text import fold, listed, quoted, tidy

GROUPS: dict[str, Callable[[Creature], bool]] = {
    "party": lambda creature: creature.pc or (creature.retainer and not creature.foe),
    "foes": lambda creature: creature.foe,
    "allies": lambda creature: creature.side == "ally",
    "all": lambda creature: not creature.lair,
}
_NUMBERED = pattern(r"(.*?) ?(?:([0-9]{1,9})(?:[-–](?:\1 ?)?([0-9]{1,9}))?)?")


def resolve(state: Campaign, pieces: Iterable[str], living: bool = False) -> list[Creature]:
    """Each creature once. With `living`, a group or a range leaves out its dead."""
    found: dict[int, Creature] = {}
    for piece in pieces:
        members = _members(state, tidy(piece))
        if living and len(members) > 1:
            members = [creature for creature in members if not creature.dead] or members
        found |= {creature.id: creature for creature in members}
    if not found:
        raise TrackerError("Say who: a name, or party, foes or all.")
    return list(found.values())


def check_unchanged(seen: Campaign, state: Campaign, pieces: Iterable[str]) -> None:
    """Refuse a name that someone else's action has turned into another creature's."""
    for piece in map(tidy, pieces):
        try:
            (meant,), (found,) = _members(seen, piece), _members(state, piece)
        except (TrackerError, ValueError):  # It is a group, or new, or an error in its own right.
            continue
        if (meant.id, meant.kind) != (found.id, found.kind):
            raise TrackerError(f"{quoted(piece)} now means {found.name}, so nothing was done.")


def as_tag(state: Campaign, piece: str) -> str:
    """`@C` for `C`, if someone has that tag and nobody that very name."""
    if len(piece) != 1:
        return ""
    table = state.creatures.values()
    is_tag = any(creature.tag == piece for creature in table)
    return f"@{piece}" if is_tag and not with_whole_name(table, piece) else ""


def with_whole_name(creatures: Iterable[Creature], name: str) -> list[Creature]:
    """Accents matter only where they tell two names apart."""
    wanted = fold(name)
    same = [creature for creature in creatures if fold(creature.name) == wanted]
    return [creature for creature in same if creature.name.casefold() == name.casefold()] or same


_last_found: dict[str, tuple[Campaign, list[Creature]]] = {}
_MOST_KEPT = 16


def _members(state: Campaign, piece: str) -> list[Creature]:
    """A line is read again at each letter and on Enter, and a crowd is slow to look through."""
    if piece not in _last_found or _last_found[piece][0] is not state:
        if len(_last_found) > _MOST_KEPT:
            _last_found.clear()
        _last_found[piece] = state, _look_for(state, piece)
    return _last_found[piece][1]


def _look_for(state: Campaign, piece: str) -> list[Creature]:
    if len(piece) == 2 and piece[0] == "@":
        tag = piece[1].upper()
        fitting = [c for c in state.creatures.values() if c.tag == tag or c.name[0] == "@"]
        if tagged := with_whole_name(fitting, piece) or [c for c in fitting if c.tag == tag]:
            return _only(piece, tagged)
    table, wanted = state.in_order, fold(piece)
    if same := with_whole_name(table, piece):
        return _only(piece, same)
    if wanted in GROUPS:
        if members := [
            creature for creature in table if GROUPS[wanted](creature) and not creature.benched
        ]:
            return members
        raise TrackerError(f"There is nobody in {quoted(wanted)}.")
    if piece.isupper() and (tag := as_tag(state, piece)):  # Before any name that it begins.
        return _look_for(state, tag)
    if wanted and (members := _abbreviated(table, piece)):
        return members
    if group := next((name for name in GROUPS if wanted in singulars(name)), None):
        return _look_for(state, group)
    if tag := as_tag(state, piece):
        return _look_for(state, tag)
    hint = did_you_mean(piece, (creature.name for creature in table[:200]))
    raise TrackerError(f"Nobody named {quoted(piece)} is on the table.{hint}")


def _only(piece: str, candidates: list[Creature]) -> list[Creature]:
    if len(candidates) > 1:
        names = listed((creature.name for creature in candidates), "or")
        raise TrackerError(f"{quoted(piece)} could be {names}.")
    return candidates


@lru_cache(maxsize=8192)
def _family(name: str) -> tuple[str, int | None]:
    stem, _, number = fold(name).rpartition(" ")
    return (stem, int(number)) if stem and number.isdecimal() else (fold(name), None)


def _abbreviated(table: list[Creature], piece: str) -> list[Creature]:
    parts = _NUMBERED.fullmatch(fold(piece))
    if not parts or not parts[1]:
        return []
    stem, first, last = parts.groups()
    families: dict[str, list[Creature]] = {}
    numbered = set()
    for creature in table:
        family, number = _family(creature.name)
        if number is not None:
            numbered.add(family)
        # A lone creature has no number, and counts as the first of its kind.
        if not first or int(first) <= (number or 1) <= int(last or first):
            families.setdefault(family, []).append(creature)
    # With a number, Goblin 1 is meant and not Garrick, nor Garrick once Goblin 1 has gone.
    meant = matching(stem, numbered) if first else []
    names = [name for name in families if name in meant] if meant else matching(stem, families)
    if not names and first:
        return _only(piece, [creature for creature in table if _begins(creature.name, piece)])
    if not names:
        return next((families[name] for name in singulars(stem) if name in families), [])
    members = [creature for name in names for creature in families[name]]
    return members if last and len(names) == 1 else _only(piece, members)


def _begins(name: str, piece: str) -> bool:
    """For a name with digits of its own, such as R2-D2; never Goblin 1 for Goblin 12."""
    return _family(name)[0].startswith(fold(piece))
