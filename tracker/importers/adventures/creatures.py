"""The creatures that a room's text puts in it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial

from msgspec import Struct
from msgspec.structs import replace

from tracker.content.monsters.catalog import Catalog, find_among
from tracker.content.passages import Passage
from tracker.content.worlds.bands import count_and_name
from tracker.content.worlds.concealment import goes_on_to_conceal
from tracker.content.worlds.mentions import UNCOUNTED, CreatureFinder, Marks, Mention
from tracker.errors import TrackerError
from tracker.importers.adventures.traps import IN_A_TRAP_BLOCK
from tracker.model.monster import Monster
from tracker.model.world import Band
from tracker.notation.plurals import singulars
from tracker.notation.text import fold, listed, quoted

_WORD = re.compile(r"[^\W\d_]+")
_LISTS_THEM = re.compile(r"(?i)\W*(?:monsters?|creatures?|enem(?:y|ies)|occupants?|foes?)\b")
_ELSEWHERE = re.compile(r"(?i)[^.;]{0,25}?\b(?:in|from|of) \(?(?:room|area|hex) #?([\w-]+)")
_IN_A_KEYED_ROOM = re.compile(r" (?:in|from) ([A-Z]?[0-9]{1,3})[.:]? [A-Z]")  # "in [[#2 Kennel]]"
_SEVERAL_HP = re.compile(r"(?i)\bhp:? ?[0-9]+, ?[0-9]|[0-9], ?[0-9]+ ?hp\b")
_OBJECTS = ("construct", "plant")  # Whose names end as those of furniture and scenery do.
# So that "2d4 grimbles" and "3 grimbles (AC 6)" are reported, though the library has none.
_LOOKS_LIKE_ONE = re.compile(r"(?i)[0-9]d[0-9]+ (?!plus)[a-z]+s\b|[a-z] \((?:AC|HD|HP|CR)\b")
_AMONG_FIGURES = re.compile(r"\((?:AC|HD)\b(?:[^()]|\([^()]*\))*(?:\([^()]*)?$")
_IN_A_FENCE = re.compile(r"""\s*-\s*["']?([0-9d+]+)?["']?:?\s*\[*([^\[\],]+)""")
_MOST_CARRIERS = 100


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?])(?<!\bvs\.)(?<!\bft\.)(?<!\bp\.) (?=[^a-z])(?![^()]*\))", text)


class RoomFinder(CreatureFinder):
    """An adventure is mostly prose, so words that are in no monster's name are passed over fast."""

    def __init__(self, catalog: Catalog, own: Iterable[Monster]) -> None:
        super().__init__(catalog.finding_with(self._find_if_likely))
        self._library = catalog
        self._own = {fold(monster.name): monster for monster in own}
        listings = list(catalog.bestiary.listings(catalog.game))
        names = [fold(listing.name) for listing in listings]
        names += [*self.other_names, *catalog.in_encounters, *self._own]
        self._kinds: dict[str, list[str]] = {}  # The longer names, by their last word.
        for listing in listings:
            if " " in listing.name and not fold(listing.type).startswith(_OBJECTS):
                self._kinds.setdefault(fold(listing.name).split()[-1], []).append(listing.name)
        self._words = {word for name in names for word in _WORD.findall(name)}
        self._stems = {re.split(r" ?[(/]", name)[0] for name in names}
        parts = (part for name in names for part in re.split(r"[,(/]", name))
        last_words = {word for part in parts for word in _WORD.findall(part)[-1:]}
        self._is_in_a_name = cache(partial(_is_among, self._words))
        self._ends_a_name = cache(partial(_is_among, last_words))
        self._could_be_a_name = cache(
            lambda words: all(map(self._is_in_a_name, _WORD.findall(words)))
        )

    def _find_if_likely(self, name: str) -> Monster:
        if self._stems.isdisjoint((fold(name), *singulars(fold(name)))):
            raise TrackerError(f"There is no monster {quoted(name)}.")
        return self._library.find(name)

    def named(self, words: str, marks: Marks) -> Monster | None:
        link = marks.get(fold(words), "") if marks else ""
        if not link and not self._could_be_a_name(words):
            return None
        own = self._own and (find_among(self._own, link) or find_among(self._own, words))
        return own or super().named(words, marks)

    def _suggestion(self, words: str) -> str:
        """For "2 spiders", where the library has only spiders of some kind."""
        count, name = count_and_name(fold(words))
        ends = (singulars(word) for word in name.split()[:2]) if count not in ("", "1") else ()
        kinds = next((self._kinds[end] for each in ends for end in each if end in self._kinds), [])
        return f". It may be {listed(kinds, 'or', most=4)}" if kinds else ""

    def in_room(
        self, key: str, passages: Sequence[Passage], written: Sequence[Monster]
    ) -> tuple[tuple[Band, ...], tuple[str, ...], list[str]]:
        """Each kind once, as it is first counted; who else may be there; and what was assumed."""
        hidden: set[str] = set()
        unsure: dict[str, str] = {}
        counts: dict[str, Mention] = {}
        doubts: list[tuple[str, str]] = []
        for line, words, mention in self._mentions(key, passages, hidden):
            name = mention.monster.name if mention.monster else ""
            if name and mention.may_be_there:
                unsure.setdefault(name, f"{count_and_name(words)[0] or 1} {name}")
            if mention.monster and mention.count:
                had = counts.get(name)
                if had and not (had.count == "1" and mention.count != "1"):
                    if mention.count not in ("1", had.count):
                        doubts.append(("", f"line {line}: {quoted(words)} is not counted again"))
                    elif mention.hit_points:
                        counts[name] = replace(had, hit_points=mention.hit_points)
                    continue
                counts[name], name = mention, ""
            is_news = not mention.doubt.startswith("is read as") or _SEVERAL_HP.search(words)
            if mention.doubt and is_news:
                hint = "" if mention.monster else self._suggestion(words)
                doubts.append((name, f"line {line}: {quoted(words)} {mention.doubt}{hint}"))
        for monster in written:  # Another room may have other figures under the same name.
            had = counts.get(monster.name, Mention(0, 0, count="1"))
            is_another = self._own[fold(monster.name)] != monster
            counts[monster.name] = (
                replace(had, monster=monster) if is_another or not had.monster else had
            )
        bands = tuple(
            Band(
                self.catalog.keep(one.monster), one.count, name in hidden, hit_points=one.hit_points
            )
            for name, one in counts.items()
            if one.monster
        )
        perhaps = tuple(
            words + " hidden" * (name in hidden)
            for name, words in unsure.items()
            if name not in counts
        )
        return bands, perhaps, [doubt for name, doubt in doubts if name not in counts]

    def _mentions(
        self, key: str, passages: Sequence[Passage], hidden: set[str]
    ) -> Iterator[tuple[int, str, Mention]]:
        """`hidden` gains the names of those that any sentence puts out of sight."""
        in_a_list = False
        for passage in passages:
            if passage.kind != "item":
                in_a_list = bool(_LISTS_THEM.match(passage.lead_in))
            marks = self._marks(passage)
            is_listed = in_a_list or passage.kind == "code" or _LISTS_THEM.match(passage.lead_in)
            last_named: list[str] = []
            for text in self._sentences(passage):
                if last_named and goes_on_to_conceal(text):
                    hidden.update(last_named)
                is_of_them = is_listed or (
                    _LOOKS_LIKE_ONE.search(text) and not IN_A_TRAP_BLOCK.search(text)
                )
                stands_out = is_of_them or any(mark in fold(text) for mark in marks)
                if stands_out or any(map(self._ends_a_name, _WORD.findall(text))):
                    found = self.mentions(text, marks)
                    last_named = [one.monster.name for one in found if one.monster] or last_named
                    hidden.update(one.monster.name for one in found if one.monster and one.hidden)
                    for one in found:
                        if not one.monster and _AMONG_FIGURES.search(text, 0, one.start):
                            continue
                        words = text[one.start : one.end]
                        is_marked = any(mark in fold(words) for mark in marks)
                        is_a_word = one.doubt == UNCOUNTED and text[: one.start] != "The "
                        is_likely = one.monster or is_of_them or self._suggestion(words)
                        if is_marked or (is_likely and not is_a_word):
                            yield passage.line, words, _if_here(key, text, one)

    def _marks(self, passage: Passage) -> dict[str, str]:
        """A creature's name in bold says that it is there, as surely as a link does."""
        marks = {}
        for span in passage.spans:
            words = span.text.strip(" .,:")
            count, name = count_and_name(words) if span.bold else ("", words)
            if words and span.link:
                marks[fold(words)] = span.link
            elif span.bold and self.named(name, {}):
                marks[fold(name)] = name
            elif count and not name.lower().startswith(("player", "character")):
                marks[fold(words)] = ""
        return marks

    def _sentences(self, passage: Passage) -> list[str]:
        if passage.kind != "code":
            return sentences(str(passage))
        found = _IN_A_FENCE.match(str(passage)) if passage.label == "encounter" else None
        return [f"{found[1] or 1} {found[2].strip()}"] if found else []


class Company(Struct, frozen=True):
    """A room's creatures, as those who may carry its treasure. A count of 0 is not known."""

    finder: RoomFinder
    bands: Sequence[Band]

    def is_a_creature(self, words: str) -> bool:
        """A "young owlbear" is one, and a "statue of an owlbear" is not."""
        last = _WORD.findall(re.sub(r" (?:of|like|from)\b.*|\(.*", "", words))[-1:]
        return any(self.finder.named(word, {}) for word in last)

    def heads(self, words: str) -> int:
        """Of those that the words name, or of the only kind there is."""
        named = {one.monster.name for one in self.finder.mentions(words, {}) if one.monster}
        return self._count(lambda monster: monster.name in named) if words else 0

    def carrying(self, letter: str) -> int:
        return self._count(lambda monster: letter in re.findall(r"\b[A-Z]\b", monster.treasure))

    def _count(self, fits: Callable[[Monster], bool]) -> int:
        bands = [band for band in self.bands if fits(self.finder.catalog.monsters[band.monster])]
        counts = [band.count for band in bands or (self.bands if len(self.bands) == 1 else ())]
        total = sum(map(int, counts)) if all(map(str.isdecimal, counts)) else 0
        return total if total <= _MOST_CARRIERS else 0


def _is_among(known: set[str], word: str) -> bool:
    return not known.isdisjoint((fold(word), *singulars(fold(word))))


def _if_here(key: str, text: str, mention: Mention) -> Mention:
    """Those of another room, and the second of a choice, are left to the GM."""
    if not (mention.count or mention.may_be_there):
        return mention
    other = _ELSEWHERE.match(text, mention.end) or _IN_A_KEYED_ROOM.match(text, mention.end)
    if other and fold(other[1]) != fold(key):
        return Mention(mention.start, mention.end, mention.monster, doubt="is in another room")
    if re.search(r"(?i)\b(?:as|into|raises?|summons?) $", text[: mention.start]):
        return Mention(mention.start, mention.end, mention.monster, doubt="may not be there")
    if re.search(r"(?i)\b(?:or|instead of) $", text[: mention.start]):
        return Mention(mention.start, mention.end, mention.monster, doubt="is only a choice")
    return mention
