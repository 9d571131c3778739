"""Finding counted creatures in prose: `2 guards`, `wolves (2d4)`, `an ogre (80 hp)`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from tracker.content.monsters.catalog import Catalog
from tracker.content.worlds import concealment, vocabulary
from tracker.content.worlds.amounts import count_as_dice, hit_points_listed, with_hit_points
from tracker.content.worlds.bands import COUNT, count_and_name, known_by
from tracker.content.worlds.table_lines import DICE
from tracker.errors import TrackerError
from tracker.model.monster import Monster
from tracker.model.world import Band
from tracker.notation.patterns import pattern
from tracker.notation.plurals import singulars
from tracker.notation.text import fold, quoted

if TYPE_CHECKING:
    from tracker.content.markdown import Text

Marks = Mapping[str, str]  # Folded words that are bold or linked, and the name that each links to.

_LONGEST_NAME = 5  # In words.
_REACH = 80  # How many letters before a name can bear on it.
UNCOUNTED = "does not say how many"
_MAY_DIFFER = "may not be the {} of the library"
_NO_NUMBER = "gives no exact number"
_CUT_SHORT = "may be only part of a longer name"
_LETTERS = r"[^\W\d_]+(?:['’-][^\W\d_]+)*"
_WORD = pattern(rf"(?<!\w){_LETTERS}(?!\w)")
_NUMBER = rf"[0-9]{{1,3}}(?:,[0-9]{{3}})+|[0-9]+ to [0-9]+|{COUNT}"
_COUNT = rf"(?<![\w/+.,'’-])(?P<count>{_NUMBER})(?: ?[x×])?"
_BEFORE = pattern(rf"{_COUNT} (?P<between>(?:(?!{COUNT} ){_LETTERS},? ){{0,2}})$", re.IGNORECASE)
_AFTER = pattern(
    rf" ?[(\[][x×]? ?(?P<a>{_NUMBER}) ?[x×]?(?:[)\]]|(?<=\))|(?=[,;] ))| [x×] ?(?P<b>{COUNT})(?!\w)"
    rf"|(?::|,| [-–—]+)? (?=[0-9]|d[0-9])(?P<c>{_NUMBER})(?=$|[.,;](?![0-9])| [-–—]+ )",
    re.IGNORECASE,
)
_COUNTED = pattern(rf"{_COUNT} (?P<words>{_LETTERS}(?: {_LETTERS}){{0,2}})", re.IGNORECASE)
_COUNTED_LAST = pattern(
    rf"(?<![\w'’-]){_LETTERS} (?:\([^()]{{1,20}}\) )?(?:\({COUNT}\)|[x×] ?[0-9]+)", re.IGNORECASE
)
_ANOTHER_KIND = pattern(r", [A-Z][a-z]+ \(|/[^\W\d]")  # "Ape, White (1d6)", "wolves/bears"
_KEYED = pattern(r"\(?[0-9]+[.:)] ")  # A link to a room, such as "12: Crypt".
_BRACKET = pattern(r" ?\(([^()]*)\)")
_ITS_FIGURES = pattern(r" ?\((?:CR|HD|AC|HP|[0-9]+ ?HP)\b", re.IGNORECASE)
_VAGUE = pattern(r"\b(?:few|couple|many|dozen|score|hundred|thousand)\b", re.IGNORECASE)
_NAMES_A_TRAP = pattern(r"(?: [a-z]+){0,2} (?:trap|poison|venom)\b", re.IGNORECASE)
_AN_OBJECT = pattern(r" (?:the|an?|this|that|these|those|his|her|its?|their|him|them|every\w*)\b")
# Most other names that are verbs give themselves away by their number alone.
_IS_ALSO_A_VERB = pattern(r"guard|shadow|scout|spy|mimic|hawk|bat|raven|badger|bear|ape|wolf|hound")
_BEFORE_A_VERB = pattern(r"\b(?:\w*men|children|people|st(?:and|ood)(?:ing)?|keep(?:ing)?) $")


class Mention(Struct, frozen=True):
    """Words that name a creature, or look as if they do."""

    start: int
    end: int
    monster: Monster | None = None
    count: str = ""  # Only where the creatures are there to be met.
    doubt: str = ""  # What was assumed, or why they were left as words.
    hit_points: tuple[int, ...] = ()  # Where each has its own.
    hidden: bool = False

    @property
    def may_be_there(self) -> bool:
        """Whether only its kind or its number was in doubt."""
        differs = _MAY_DIFFER.format(self.monster.name if self.monster else "")
        return self.doubt in (UNCOUNTED, _NO_NUMBER, _CUT_SHORT, differs)


class Found(Struct, frozen=True):
    bands: tuple[Band, ...]
    doubts: tuple[str, ...]  # For the report: all that was assumed or left out.


def marks_of(texts: Iterable["Text"]) -> dict[str, str]:
    spans = (span for text in texts for span in text.spans)
    return {fold(span.text.strip()): span.link for span in spans if span.link or span.bold}


class CreatureFinder:
    """Make one for a file: it remembers which words are names."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        listings = catalog.bestiary.listings(catalog.game)
        self.other_names = {fold(other): one.name for one in listings for other in one.also_called}
        self._get = cache(lambda name: catalog.get(name) or self._also_called(name))
        self._find = cache(lambda name: known_by(name, catalog.find))

    def _also_called(self, name: str) -> Monster | None:
        """The library says which plain names stand for a longer one."""
        own = self.other_names.get(fold(name))
        return self.catalog.get(own) if own and not vocabulary.is_a_thing(name) else None

    def find(self, text: str, marks: Marks) -> Found:
        mentions = self.mentions(text, marks)
        bands: dict[str, Band] = {}
        doubts = []
        taken = [one for one in mentions if one.count]
        for one, other in pairwise(taken):
            if re.search(r"(?i)\b(?:or|otherwise|instead)\b|/", text[one.end : other.start]):
                return Found((), (f"{quoted(text[one.start : other.end])} is a choice",))
        for one in mentions:
            if one.monster and one.count:
                id = self.catalog.keep(one.monster)
                if id in bands:
                    doubts.append(f"{quoted(text[one.start : one.end])} is not counted again")
                    continue
                bands[id] = Band(id, one.count, one.hidden, hit_points=one.hit_points)
            elif one.doubt == UNCOUNTED and any(one.monster == other.monster for other in taken):
                continue
            doubts += [f"{quoted(text[one.start : one.end])} {one.doubt}"] if one.doubt else []
        is_uncounted = len(taken) == 1 and not re.match(f"(?i){COUNT} ", text[taken[0].start :])
        if is_uncounted and taken[0].count == "1" and (dice := re.search(DICE, text)):
            doubts.append(f"{quoted(dice[0])} is not read as how many")
        return Found(tuple(bands.values()), (*doubts, *self.stray_links(marks)))

    def stray_links(self, marks: Marks) -> Iterator[str]:
        """[[Goblin Chief|goblins]] are plain goblins until the chief has been imported."""
        for words, link in marks.items():
            monster = self.named(words, {}) if link and not self.named(link, {}) else None
            # A short ending, as in goblin-mm, names the book.
            if monster and not re.fullmatch(
                rf"{re.escape(fold(monster.name))} \w{{,3}}", fold(link)
            ):
                yield f"the link to {quoted(link)} is read as {monster.name}"

    def mentions(self, text: str, marks: Marks) -> list[Mention]:
        known: list[Mention] = []
        differing: list[Monster] = []
        for start, end, monster in self._names(text, marks):
            floor = max(known[-1].end if known else 0, start - _REACH)
            one = _mention(text, floor, start, end, monster, marks)
            if not one:
                continue
            if one.count and self._is_part_of_a_link(text, start, end, marks):
                differing.append(monster)
            if one.count and monster in differing:  # "One goblin has a spear" is of the same kind.
                one = Mention(one.start, one.end, monster, doubt=_MAY_DIFFER.format(monster.name))
            known.append(one)
        # A title such as "Ogre: 2 ogres" gives way to the count that follows it.
        numbered = [one.monster for one in known if one.count and one.count != "1"]
        known = [
            one for one in known if one.start or one.count != "1" or one.monster not in numbered
        ]
        found = list(known)
        for one in self._strangers(text, marks):
            if not any(one.start < other.end and other.start < one.end for other in found):
                found.append(one)
        found.sort(key=lambda one: one.start)
        named = [one for one in found if one.monster]
        unseen = concealment.concealed(text, [(one.start, one.end) for one in named])
        hidden = {one.start for one, is_unseen in zip(named, unseen, strict=True) if is_unseen}
        return [replace(one, hidden=True) if one.start in hidden else one for one in found]

    def named(self, words: str, marks: Marks) -> Monster | None:
        """The monster with this whole name, or the one that these words link to."""
        key = fold(words)
        turned = " ".join(reversed(key.split(", ")))  # As an index has it: "Rat, Giant".
        for name in filter(None, (marks.get(key), key, turned if turned != key else "")):
            for spelling in (name, *singulars(fold(name))):
                if monster := self._get(spelling):
                    return monster
        return None

    def _names(self, text: str, marks: Marks) -> Iterator[tuple[int, int, Monster]]:
        """The longest name wins, so that a giant rat is no rat."""
        words, reached = list(_WORD.finditer(text)), 0
        for at, first in enumerate(words):
            if (start := first.start()) < reached:
                continue
            for last in reversed(words[at : at + _LONGEST_NAME]):
                end = last.end() + (text[start : last.end()].count("(") > 0)
                if monster := self.named(text[start:end], marks):
                    reached = end
                    yield start, end, monster
                    break

    def _is_part_of_a_link(self, text: str, start: int, end: int, marks: Marks) -> bool:
        """[[Cave Goblins]] have a note of their own, and so figures of their own."""
        name = fold(text[start:end])
        return any(
            name in words
            and name != count_and_name(_BRACKET.sub("", words))[1]
            and words in fold(text[max(0, end - len(words)) : start + len(words)])
            and not self.named(link, {})
            for words, link in marks.items()
            if link
        )

    def _strangers(self, text: str, marks: Marks) -> Iterator[Mention]:
        doubt = "is no known creature"
        to_rooms = tuple(words for words, link in marks.items() if link and _KEYED.match(words))
        for found in _COUNTED.finditer(text):
            words = vocabulary.up_to_a_small_word(found["words"])
            if not words or vocabulary.is_a_thing(words) or _is_a_figure(text[: found.start()]):
                continue
            if to_rooms and fold(text[found.start() :]).startswith(to_rooms):
                continue
            end = found.start("words") + len(words)
            is_article = fold(found["count"]) in ("a", "an", "one")
            stands_alone = not found.start() and re.match(r"$|[.:]| [-–—(]", text[end:])
            is_linked = any(marks.get(word) for word in fold(words).split())
            if not is_article or stands_alone or is_linked or fold(words) in marks:
                monster = self._find(words)  # It may be filed as "Vampire (Mist)".
                floor = max(0, found.start() - _REACH)
                if not monster:
                    yield Mention(found.start(), end, doubt=doubt)
                elif one := _mention(text, floor, found.start("words"), end, monster, marks):
                    yield one
        for found in _COUNTED_LAST.finditer(text):
            if not vocabulary.is_a_thing(found[0].split()[0]):
                yield Mention(*found.span(), doubt=doubt)
        for words, link in marks.items():
            if link and words and words not in to_rooms and fold(text).startswith(words):
                yield Mention(0, len(words), doubt=doubt)


def _is_a_figure(before: str) -> bool:
    return bool(re.search(r"(?i)\b(?:dc|ac|cr|hd|hp|xp|level|room|area|page|roll) $", before[-9:]))


def _ends_a_phrase(after: str) -> bool:
    return not re.match(r" [^\W\d_]", after)


def _is_a_verb(counted: re.Match[str], name: str, is_plural: bool, after: str) -> bool:
    """A verb's number is not its subject's: "a needle guards", "two men guard"."""
    has_an_object = bool(_AN_OBJECT.match(after))
    is_one = fold(counted["count"]) in ("a", "an", "one", "1")
    if is_plural:
        return is_one and (has_an_object or bool(counted["between"]) or counted["count"] != "1")
    is_placed_as_one = (not is_one and has_an_object) or _BEFORE_A_VERB.search(counted["between"])
    return bool(is_placed_as_one and _IS_ALSO_A_VERB.fullmatch(name))


def _names_a_trap(after: str) -> bool:
    """As in "a wyvern arrow trap", but not "a kobold trap maker"."""
    if not (found := _NAMES_A_TRAP.match(after)):
        return False
    rest = after[found.end() :]
    return _ends_a_phrase(rest) or vocabulary.may_follow("", rest.split()[0], True)


def _mention(
    text: str, floor: int, start: int, end: int, monster: Monster, marks: Marks
) -> Mention | None:
    """None where the name is no creature's in this sentence."""
    name = text[start:end]
    before = _BEFORE.search(text, floor, start)
    if before and (
        not vocabulary.may_describe(before["between"]) or _is_a_figure(text[: before.start()])
    ):
        before = None
    after = _AFTER.match(text, end)
    if after and before and after["c"]:
        after = None
    last = after and (after["a"] or after["b"] or after["c"])
    first, end = before.start() if before else start, after.end() if after else end
    lead = text[floor:first]
    is_marked = fold(name) in marks
    own_names = {fold(own) for own in (monster.name, *monster.also_called)}
    is_plural = not own_names.isdisjoint(singulars(fold(name)))
    each = hit_points_listed(text, end)
    last = last or (str(len(each)) if each and is_plural and not before else "")
    is_alone = not first and _ends_a_phrase(text[end:])

    def left(why: str) -> Mention:
        return Mention(first, end, monster, doubt=why)

    if before and not last:
        if is_plural and _VAGUE.search(before["between"]):
            return left(_NO_NUMBER)
        if _is_a_verb(before, name, is_plural, text[end:]):
            return None
    is_meant = is_alone or marks.get(fold(name)) or _ITS_FIGURES.match(text, end)
    if not before and not last and (is_plural or not is_meant):
        return left(UNCOUNTED)
    if vocabulary.is_absent(lead, before["between"] if before else ""):
        return left("may not be there to meet")
    written = last or (before["count"] if before else "1")
    try:
        count, assumed = count_as_dice(written)
    except TrackerError as error:
        return left(f"has no usable count: {str(error).rstrip('.')}")
    described = before["between"] if before else "".join(re.findall(r"\w+ $", lead))
    if not before and not vocabulary.may_describe(described):
        described = ""
    runs_on = not (after or is_plural or is_marked or _ends_a_phrase(text[end:]))
    is_cut_short = runs_on and not vocabulary.may_follow(name, text[end:].split()[0], count == "1")
    is_cut_short = is_cut_short and not vocabulary.is_their_verb(lead, text[end:])
    if is_cut_short and _names_a_trap(text[end:]):
        return None
    if vocabulary.changes_the_kind(described):
        return left(_MAY_DIFFER.format(monster.name))
    if is_cut_short or (not after and _ANOTHER_KIND.match(text, end)):
        return left(_CUT_SHORT)
    bracket = _BRACKET.match(text, end)
    if each and count != "1":  # A lone creature's "hp 9/14" is no list.
        fits = count == str(len(each))
        doubt = "" if fits else f"has hit points for {len(each)}, and any others have the usual"
        return Mention(first, bracket.end() if bracket else end, monster, count, doubt, each)
    if bracket:
        monster, unread = with_hit_points(monster, bracket[1])
        end, assumed = bracket.end(), assumed or unread
    assumed = assumed or bool(described or runs_on or (before and last))
    # "A wolf" in the middle of a sentence may be no more than talk of one.
    assumed = assumed or bool(count == "1" and re.search(r"\w $", lead) and not floor)
    figures = f" with {monster.hp} HP" if bracket and re.search(r"(?i)hp|hit p", bracket[1]) else ""
    doubt = f"is read as {count} {monster.name}{figures}" if assumed else ""
    return Mention(first, end, monster, count, doubt)
