"""The one comparison: of a source's entries with a pack's."""

from collections.abc import Iterator

from scripts.compare_packs.figures import Entry, Figure, words
from tracker.notation.text import fold


def differences(source: list[Entry], pack: list[Entry], is_whole: bool) -> Iterator[str]:
    """A line for each entry and kind of figure that differs.

    A whole source has every entry and every figure, so whatever the pack adds to it is a
    difference too. Otherwise the pack need only have what the source has.
    """
    known = [(words(name), entry) for entry in pack for name in (entry.name, *entry.other_names)]
    joined: dict[str, Entry] = {}  # A source may have an entry for each form of one monster.
    for entry in source:
        if match := _counterpart(entry, known):
            both = joined.setdefault(match.name, Entry(match.name))
            both.stated |= entry.stated
            both.allowed |= entry.allowed
        else:
            yield f"{entry.name}: not in the pack"
    kinds = {figure.kind for entry in source for figure in entry.stated} if is_whole else set()
    for ours in pack:
        if ours.name in joined:
            yield from _lines(joined[ours.name], ours, kinds)
        elif is_whole:
            yield f"{ours.name}: not in the source"


def _counterpart(entry: Entry, known: list[tuple[frozenset[str], Entry]]) -> Entry | None:
    """The longest name within the source's, as Vrock is in "Demon, Vrock"; then the most alike."""
    bare = entry.name.partition(" (")[0]

    def rank(name: frozenset[str], ours: Entry) -> tuple[int, ...]:
        is_same = fold(ours.name) == fold(bare)
        return len(name & words(bare)), len(name), is_same, len(ours.stated & entry.stated)

    within = [(name, ours) for name, ours in known if name <= words(entry.name)]
    return max(within, key=lambda pair: rank(*pair))[1] if within else None


def _lines(theirs: Entry, ours: Entry, kinds_to_hold: set[str]) -> Iterator[str]:
    missing = _unmet(theirs, ours)
    anywhere = {(figure.kind, figure.value) for figure in theirs.stated | theirs.allowed}
    added = {
        f for f in ours.stated if f.kind in kinds_to_hold and (f.kind, f.value) not in anywhere
    }
    for kind in sorted({figure.kind for figure in missing | added}):
        yield f"{ours.name}: {kind}: source {_listed(missing, kind)}; pack {_listed(added, kind)}"


def _unmet(theirs: Entry, ours: Entry) -> set[Figure]:
    """What the source states and the pack lacks.

    A figure of an action that both have must be in that action, or in one that only the pack has,
    since the pack may split a second breath or a two-handed blow from the first.
    """
    has = ours.stated | ours.allowed
    our_parts = {figure.part for figure in has}
    their_parts = {figure.part for figure in theirs.stated | theirs.allowed}
    alike = {part: {each for each in our_parts if _alike(part, each)} for part in their_parts}
    unpaired = our_parts.difference(*alike.values())

    def is_met(figure: Figure) -> bool:
        places = alike[figure.part] | unpaired if alike[figure.part] else our_parts
        return any(figure._replace(part=part) in has for part in places)

    return {figure for figure in theirs.stated if not is_met(figure)}


def _alike(one: str, other: str) -> bool:
    first, second = words(one), words(other)
    return bool(first and second) and (first <= second or second <= first)


def _listed(figures: set[Figure], kind: str) -> str:
    """The first few of a long run stand for the rest."""
    found = sorted(f"{f.part.lower()} {f.value}".strip() for f in figures if f.kind == kind)
    shown = found if len(found) <= 4 else [*found[:3], f"and {len(found) - 3} more"]
    return ", ".join(shown) or "-"
