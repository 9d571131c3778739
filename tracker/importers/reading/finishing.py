"""Working out what a stat block only implies, and checking the result."""

import re
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from tracker.content import strict_toml
from tracker.content.library import defaults
from tracker.errors import TrackerError
from tracker.importers.reading.actions import read_actions
from tracker.importers.reading.casting import read_casting, spell_dc
from tracker.importers.reading.corrections import corrected, with_right_text
from tracker.importers.reading.defence_checks import checked
from tracker.importers.reading.record import is_blank
from tracker.importers.reading.traits import as_known
from tracker.model.action import Action
from tracker.model.monster import Casting, Figure, Monster, Regeneration, Sheet
from tracker.notation.challenge import rating_text, rating_value
from tracker.notation.defences import DAMAGE_TYPES
from tracker.notation.dice import average, parse
from tracker.notation.text import quoted, tidy, valid_name
from tracker.notation.values import Ability
from tracker.packs import game_packs

T = TypeVar("T", Monster, Sheet)

USUAL_LEGENDARY_ACTIONS = 3
PROSE_GAME = "5e"  # With its revision: the game whose wordings the readers of sentences know.

_LEGENDARY_COUNT = re.compile(r"(?:take|uses:) ([0-9]{1,2})\b(?: legendary|[ .(]|$)", re.IGNORECASE)
_COUNT_ALONE = re.compile(
    r"(?:legendary actions?\W+)?([0-9])(?: legendary)?(?: actions?)?(?: ?(?:/|per|a|each) ?"
    r"(?:round|turn))?\W*",
    re.IGNORECASE,
)
_REGAINS = re.compile(
    r"(?:regain|heal|recover|regenerate|restore)s? ([0-9]{1,4})\b(?! ?\(?[0-9]*d[0-9])"
    r"|^regeneration \(?([0-9]{1,4})\b|\b([0-9]{1,4}) (?:hit points|hp) ?(?:per|each|a|at|/)"
)
_STOPPED = re.compile(
    r"(?:doesn.t|does not|can.t|cannot|won.t) |unless|stop|suppress|except|prevent|negate"
)


def finished(raw: Monster, remarks: list[str]) -> Monster:
    """A reader's `raw` monster has text as the file gave it, and 0 for figures that it lacks."""
    name = _name(raw.name)
    entries, stated = _without_legendary_count(with_right_text(raw, remarks))
    # Other games give their attacks in lines of figures, which their own readers have read.
    is_prose = (game_packs.pack(raw.game).base or raw.game) == PROSE_GAME
    actions = read_actions(entries, trusts_figures=not is_prose)
    figures = _spell_dc(actions) | raw.figures
    casting: tuple[Casting, ...] = ()
    if is_prose:
        actions, casting = read_casting(actions, raw.game)
        actions = tuple([as_known(action, raw.game) for action in actions])
    actions, regeneration = _regeneration(actions)
    for part in (part for action in actions for part in action.damage):
        parse(part.dice)
    rolled = max(1, average(raw.hit_dice)) if raw.hit_dice else 0
    if not raw.hp and not rolled:
        raise TrackerError("it has no hit points.")
    if raw.ac is None:
        remarks.append("it has no AC.")
    cr = _rating(raw.cr, remarks)
    resisting = next((one for one in actions if _is_legendary_resistance(one)), None)
    monster = replace(
        raw,
        name=name,
        hp=raw.hp or rolled,
        hit_dice=_with_bonus(raw),
        scores=_possible(raw.scores, remarks),
        cr=cr,
        xp=raw.xp or defaults.usual_xp(raw.game, cr),
        size=tidy(raw.size),
        type=tidy(raw.type).lower(),
        speed=tidy(raw.speed),
        senses=tidy(raw.senses).strip(" ,"),
        actions=tuple([replace(one, uses=0) if one is resisting else one for one in actions]),
        languages="" if is_blank(raw.languages.strip()) else tidy(raw.languages),
        alignment=_alignment(tidy(raw.alignment)),
        environments=tuple(filter(None, (tidy(one).lower() for one in raw.environments))),
        defences=checked(raw.defences, raw.game, remarks) if is_prose else raw.defences,
        figures=figures,
        casting=casting or raw.casting,
        legendary_actions=stated or raw.legendary_actions or _legendary_actions(actions),
        legendary_resistances=(resisting.uses if resisting else 0) or raw.legendary_resistances,
        regeneration=regeneration or raw.regeneration,
    )
    return _within_limits(corrected(monster, remarks))


def unread_remarks(monster: Monster) -> list[str]:
    return [unread_remark(action) for action in monster.actions if action.unread]


def unread_remark(action: Action) -> str:
    return f"{quoted(action.name)} was not fully read: {', '.join(action.unread)}."


def finished_sheet(raw: Sheet) -> Sheet:
    return _within_limits(replace(raw, name=_name(raw.name), note=tidy(raw.note)))


def legendary_count(text: str) -> int:
    found = _LEGENDARY_COUNT.search(text) or _COUNT_ALONE.fullmatch(text.strip())
    return int(found[1]) if found else 0


def _name(text: str) -> str:
    if not text.strip():
        raise TrackerError("it has no name.")
    return valid_name(text)


def _alignment(text: str) -> str:
    """Initials such as "CE" keep their capitals."""
    return text if re.fullmatch("[LNCU]?[GNE]?", text) else text.lower()


def _with_bonus(raw: Monster) -> str:
    """Some formats leave Constitution's share off the dice, which would then roll far too low."""
    if not raw.hp or not re.fullmatch("[0-9]+d[0-9]+", raw.hit_dice):
        return raw.hit_dice
    if not game_packs.pack(raw.game).hit_dice_add_con:
        return raw.hit_dice
    bonus = raw.hp - average(raw.hit_dice)
    return f"{raw.hit_dice}{bonus:+}" if bonus else raw.hit_dice


def _possible(scores: dict[Ability, int], remarks: list[str]) -> dict[Ability, int]:
    for ability, score in scores.items():
        if score < 0:
            remarks.append(f"its {ability} of {score} cannot be a score, so it has none.")
    return {ability: score for ability, score in scores.items() if score >= 0}


def _rating(text: str, remarks: list[str]) -> str:
    rating = tidy(text).partition("(")[0].replace(" ", "").upper().removeprefix("CR")
    if rating_value(rating.replace(",", ".")) is not None:
        return rating_text(rating.replace(",", "."))
    if not is_blank(rating):
        remarks.append(f"the challenge rating {quoted(text)} is no number, so it has none.")
    return ""


def _spell_dc(actions: tuple[Action, ...]) -> dict[Figure, int]:
    """That of its Spellcasting, before that of innate spells or of a single one."""
    casting = [one for one in actions if "spell save DC" in one.text]
    casting.sort(key=lambda one: not one.name.startswith("Spellcasting"))
    dc = spell_dc(casting[0].text) if casting else 0
    return {"dc": dc} if dc else {}


def _without_legendary_count(entries: tuple[Action, ...]) -> tuple[tuple[Action, ...], int]:
    """An entry such as "2 per round" is no action. Nor is the sentence that opens their list."""
    for entry in entries:
        if entry.kind != "legendary":
            continue
        words = f"{entry.name} {entry.text}".strip()
        sentences = entry.text.lower().split(". ")
        is_opening = entry.name.lower().strip(" .:") in ("", "legendary actions") and all(
            "legendary action" in one or "expend" in one for one in sentences
        )
        if (is_opening or _COUNT_ALONE.fullmatch(words)) and (count := legendary_count(words)):
            return tuple(one for one in entries if one is not entry), count
    return entries, 0


def _is_legendary_resistance(action: Action) -> bool:
    return action.name.lower().startswith("legendary resistance")


def _legendary_actions(actions: tuple[Action, ...]) -> int:
    texts = [action.text for action in actions if action.kind == "legendary"]
    stated = (legendary_count(text) for text in texts if "legendary action" in text.lower())
    return next(filter(None, stated), USUAL_LEGENDARY_ACTIONS) if texts else 0


def _regeneration(actions: tuple[Action, ...]) -> tuple[tuple[Action, ...], Regeneration | None]:
    """With the actions, of which that one no longer has its amount unread."""
    trait = next((one for one in actions if "regenerat" in one.name.lower()), None)
    text = f"{trait.name} {trait.text}".lower() if trait and trait.kind == "trait" else ""
    if not trait or not text:
        return actions, None
    if not (found := _REGAINS.search(text)):
        regeneration = None
        unread = trait.unread if trait.unread or trait.about else ("its amount",)
    else:
        amount = found[found.lastindex or 0]
        stops = " ".join(sentence for sentence in text.split(". ") if _STOPPED.search(sentence))
        types = tuple(kind for kind in DAMAGE_TYPES if kind in stops)
        from_zero = "dies only if" in text or "destroyed only if" in text
        regeneration = Regeneration(int(amount), types, from_zero)
        unread = tuple(one for one in trait.unread if not one.startswith(f"regains {amount} "))
    marked = replace(trait, unread=unread)
    return tuple(marked if one is trait else one for one in actions), regeneration


def _within_limits(value: T) -> T:
    """What breaks the limits of its type would be saved, and then never load."""
    try:
        msgspec.json.decode(msgspec.json.encode(value), type=type(value))
    except msgspec.ValidationError:
        strict_toml.convert(msgspec.to_builtins(value, str_keys=True), type(value), "out of range")
    return value
