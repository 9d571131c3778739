"""The little English that tells "2 hungry wolves" from "2 wolf pelts" and "2 days"."""

import re

from tracker.notation.patterns import pattern
from tracker.notation.plurals import singulars
from tracker.notation.text import fold


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_SMALL = _words("""
    a about above across after against along among and are around as at atop before behind below
    beside between but by can each for from has have her his if in inside into is it its led more
    near nearby of off on or out outside over per plus than that the their then they through to
    under until up was were when which while who will with within without x
""")
_THINGS = _words("""
    cp sp ep gp pp xp hp copper silver electrum gold platinum coin piece gem jewel potion scroll
    round turn second minute hour day night week month year time foot feet ft yard mile hex inch
    pound lb degree mph percent damage point level save check ration torch arrow bolt flask vial
    bottle barrel crate sack bag item charge acid cold fire force lightning necrotic poison psychic
    radiant thunder bludgeoning piercing slashing chance rug wisp
""")
_OTHER_KIND = _words("""
    giant dire young adult ancient elder greater lesser baby undead skeletal zombie spectral ghost
    ghostly half were
""")
_LIFELESS = _words("dead slain dying stuffed carved painted petrified wooden toy butchered")
_VERBS = _words("""
    lurk wait await sleep doze sit stand lie hide rest live dwell lair nest feed eat drink play
    argue attack ambush rise emerge wander roam prowl crouch huddle squat work dig search keep hold
    occupy haunt hang fight hunt arrive come appear gnaw pray chant study talk sat stood slept hid
""")
_VERBS_OR_NOUNS = _words("guard camp watch patrol cook scout block defend protect share tend")
_TRACE = pattern(
    r"\b(?:(?:tracks?|prints?|footprints?|signs?|traces?|remains|corpses?|bod(?:y|ies)|bones"
    r"|carcass(?:es)?|skulls?|heads?|statues?|carvings?|paintings?|rumou?rs?|tales?|news|sounds?"
    r"|howls?|omens?|silhouettes?|shape|form) (?:of|from)|(?:left|killed|slain|made) by|like|no) $",
    re.IGNORECASE,
)


def up_to_a_small_word(words: str) -> str:
    kept = []
    for word in words.split():
        if fold(word) in _SMALL:
            break
        kept.append(word)
    return " ".join(kept)


def is_only_small_words(words: str) -> bool:
    return _SMALL.issuperset(fold(words).split())


def is_a_thing(words: str) -> bool:
    """Whether these are coins, hours or the like. "Fire beetles" are not, but "fire damage" is."""
    first, *rest = fold(words).split()
    plural = not _THINGS.isdisjoint(singulars(first)) or (len(first) == 2 and first in _THINGS)
    last = (rest or [first])[-1]
    return plural or first == "feet" or not _THINGS.isdisjoint((last, *singulars(last)))


def may_describe(words: str) -> bool:
    """Whether they can stand between a count and its creature, as "hungry" can."""
    each = fold(words).replace(",", "").split()
    return not any(word in _SMALL or re.search(r"[^sui]s$|^feet$|^[cseg]p$", word) for word in each)


def changes_the_kind(words: str) -> bool:
    return not _OTHER_KIND.isdisjoint(fold(words).replace(",", "").split())


def is_absent(lead: str, described: str) -> bool:
    """Whether the words before it make it a trace or a corpse."""
    near = fold(f"{''.join(lead.split()[-1:])} {described}").replace(",", "").split()
    return bool(_TRACE.search(lead)) or not _LIFELESS.isdisjoint(near)


def is_their_verb(lead: str, after: str) -> bool:
    """Whether the last of a list is followed by the verb of them all: "and a ghast lurk"."""
    word, following, *_ = [*re.findall(r"[a-z]+", after.lower()[:40]), "", ""]
    has_an_object = following in ("the", "a", "an", "this", "here", "it", "their")
    is_a_verb = word in _VERBS or (word in _VERBS_OR_NOUNS and has_an_object)
    return is_a_verb and bool(re.search(r"\b(?:and|plus)\b(?: \w+)? $|& $", lead))


def may_follow(name: str, word: str, is_one: bool) -> bool:
    """Whether a name in the singular ends here: "an ogre sleeps", but not "a goblin camp"."""
    plain = fold(word).strip(".,;:!?")
    if plain in _SMALL or re.search(r"[aeiouy].*ing$", plain):  # "Resting", but not "king".
        return True
    is_in_the_name = name.istitle() and word.istitle()  # As in "Skeleton Jelly".
    return is_one and not is_in_the_name and bool(re.search(r"(?:ed|ly|[^s]s)$", plain))
