"""What a trap's words do to its victim: damage, conditions, lost scores and death."""

import re
from collections.abc import Iterator
from typing import Any

from tracker.importers.reading.conditions import length_in
from tracker.model.adventure import Trap
from tracker.model.definition import Step
from tracker.model.ruleset import RuleSet
from tracker.notation import dice, durations
from tracker.notation.damage import Damage
from tracker.notation.saves import FULL_NAMES, Save
from tracker.notation.values import ABILITIES
from tracker.rules.creatures import held

_DICE = r"[0-9]*d[0-9]+(?: ?[-+] ?[0-9]+(?:d[0-9]+)?)*"
_SCORE = "|".join((*FULL_NAMES, *ABILITIES))
_DAMAGE = re.compile(
    rf"(?<![\w+-])(?P<dice>{_DICE}"
    r"|(?<=\()[0-9]{1,2}(?= plus )"
    r"|(?<!DC )[0-9]{1,3}(?= (?:points? of )?(?:[a-z]+ )?(?:dam|dmg)))\b"
    r"(?:/(?P<threat>1[0-9])[-–]20)?(?:/[x×](?P<times>[2-4]))?"
    r"\)?(?: points? of)?(?: (?!(?:plus|and) [0-9])(?P<word>[a-z]+))?",
    re.IGNORECASE,
)
# In "1d6 plus poison/x3" the critical is the weapon's, though it stands last.
_LATE_CRITICAL = re.compile(
    rf"\b({_DICE})( [a-zA-Z][\w \[\]]{{0,40}})(/1[0-9][-–]20(?:/[x×][2-4])?|/[x×][2-4])"
)
_NOT_DAMAGE = re.compile(rf"(?:round|turn|minute|hour|day|week|feet|ft|[pgesc]p)s?|{_SCORE}")
_MAY_FOLLOW_DAMAGE = re.compile("damage|dmg|hp|hit|or|on|and|from|to|if|for|plus|")
_JOINT = re.compile(r"(?: damage)?,? ?(?:and|plus|\+) (?:[0-9]+ \()?")
_LOSS = re.compile(rf"(?<!dc )\b({_DICE}|[1-9]) (?:points? of )?({_SCORE})\b(?! sav| check)")
_DIES = re.compile(
    r"\b(?:or|and|fail\w*[:,]?) (?:instantly )?(?:dies?|death|(?:be |is )?(?:killed|slain))\b"
)
_BOTTLED = re.compile(r"\b(?:vial|flask|bottle|jar)s? of \w+")
_TO_STONE = re.compile(r"\bturn(?:s|ed)? (?:in)?to stone")
_GIVEN = re.compile(
    r"(?:\b(?:or|and|be|becomes?|is|are|falls?|lands?|knocked|the(?= \w+ condition))|[,:])"
    r" (?=([a-z]+)\b(?! (?:damage|needle|dart)))"
)
_IS_A_STATE = re.compile(r"[a-z]+ed|a?sleep|prone|blind|deaf|held|helpless|unconscious|shaken")
_LASTS = re.compile(
    rf"\(?\b({_DICE}|[1-9][0-9]?|an?|one) (round|turn|minute|min|hour|day|week)s?\b"
)


def damage_in(text: str, rules: RuleSet, said: bool = False) -> tuple[Damage, ...]:
    """The first amount, and any that "and" or "plus" joins to it. `said` wants the word damage."""
    parts: list[Damage] = []
    text, end = _LATE_CRITICAL.sub(r"\1\3\2", text), 0
    for found, part in amounts_in(text, rules, said):
        if parts and not _JOINT.fullmatch(text[end : found.start()]):
            break
        parts.append(part)
        end = found.end()
    return tuple(parts)


def amounts_in(
    text: str, rules: RuleSet, said: bool = False
) -> Iterator[tuple[re.Match[str], Damage]]:
    """Every amount of damage, with its words."""
    types = rules.game.damage_types
    for found in _DAMAGE.finditer(text):
        word = (found["word"] or "").lower()
        is_named = word in (*types, "damage", "dmg") or text.startswith(" dam", found.end())
        before = text[max(0, found.start() - 12) : found.start()].lower()
        is_named = is_named or bool(re.search(r"(?:damage|dmg|takes?):? $", before))
        if _NOT_DAMAGE.fullmatch(word) or re.search(r"(?:heal|cure|regain|restore)s? $", before):
            continue
        if not is_named and (said or not _MAY_FOLLOW_DAMAGE.fullmatch(word)):
            continue
        formula = found["dice"].lower().replace(" ", "")
        dice.bounds(formula)
        threat, times = int(found["threat"] or 20), int(found["times"] or 2)
        yield found, Damage(formula, word if word in types else "", None, threat, times)


def affliction_in(text: str, rules: RuleSet) -> Trap | None:
    """A poison or disease that the rules define, caught by failing the save that later ends it."""
    words = _BOTTLED.sub("", text.lower())
    for name in (name for name in rules.effects if name in words):
        for step in (step for trigger in rules.effects[name].triggers for step in trigger.do):
            kinds = tuple(one.type for one in step.failed if one.type in ("poison", "disease"))
            if step.save and step.dc.isdecimal() and kinds:
                save = Save(step.save, int(step.dc))
                return Trap(save=save, on_failure=(Step(give=name),), against_what=kinds)
    return None


def steps_in(failure: str, rules: RuleSet, save: Save) -> tuple[Step, ...]:
    """From the words that say what a failed save brings."""
    words = _TO_STONE.sub("be petrified", failure.lower())
    if _DIES.search(words):
        dies = (Step(status="dead"),)
        is_poison = save.ability == "poison" or "poison" in words
        return (Step(test="immune_poisoned = 0", passed=dies),) if is_poison else dies
    return (*_conditions(words, rules), *_losses(words, rules))


def _conditions(words: str, rules: RuleSet) -> Iterator[Step]:
    given = set()
    for found in _GIVEN.finditer(words):
        word = found[1]
        if not _IS_A_STATE.fullmatch(word):
            continue
        name = held.defined_as(rules, word) or held.defined_as(rules, f"a{word}")
        if name and name not in given and rules.effects[name].kind == "condition":
            given.add(name)
            yield Step(give=name, **({} if word == "prone" else _length(words[found.end() :])))


def _length(words: str) -> dict[str, Any]:
    turn_bound = length_in(words)
    if turn_bound.get("whose") == "subject":
        return turn_bound
    if not (found := _LASTS.search(words)):
        return {}
    count = found[1].replace(" ", "") if found[1][-1].isdigit() else "1"
    length = f"{count} {found[2]}s"
    if count.isdecimal():
        return {"lasts": count + found[2][0]}
    return {"lasts": length} if durations.rolled_length(length) else {}


def _losses(words: str, rules: RuleSet) -> Iterator[Step]:
    for amount, score in _LOSS.findall(words):
        dice.bounds(amount)
        lost: dict[Any, str] = {score[:3]: amount.replace(" ", "")}
        yield Step(give=held.defined_as(rules, "ability damage"), lose=lost)
