"""What a hit or a failed save brings besides damage, in the 2014 or the 2024 wording.

A sentence that is not understood brings nothing, so a doubt never costs the target.
"""

import re
from typing import Any

from msgspec.structs import replace

from tracker.importers.reading.amounts import DICE
from tracker.importers.reading.conditions import (
    ANY_CONDITION,
    CONDITION,
    GIVEN,
    PROVISO,
    has_proviso,
    is_fragile,
    length_in,
)
from tracker.importers.reading.prose import SAVE
from tracker.model.definition import Step
from tracker.notation.damage import Damage
from tracker.notation.saves import FULL_NAMES, Save
from tracker.notation.values import SIZES

_SIGNS = (*CONDITION.split("|"), "maximum", " score ", "an extra")
# GMs leave out the verb: "DC 12 Str or prone".
_NO_VERB = re.compile(rf"^\)?,? or (?=(?:knocked )?(?:{CONDITION}))")
_FAILED = re.compile(
    r"on (?:a )?fail\w*|(?:first )?fail(?:ure)?\b(?! or| by)|otherwise, a creature that fails"
    r"|if (?:it|they|the \w+) fails?(?: the sav\w+(?: throw)?)?(?=,)"
)
_WORSE = re.compile(r"(?:fails (?:the saving throw )?|failure )by ([0-9]+) or more")
_AGAIN = re.compile(r"second failure|on a failure|becoming")
_GOES_ON = re.compile(r"(?:if|the target|the creature|it|while swallowed|[0-9]+)\b")
# Provisos that are about the attack roll or the amount of damage.
_ASIDE = re.compile(r" (?:\(with advantage if [^)]*\)|if the [\w ]{1,30} is bloodied)")
_WHILE = re.compile(
    rf"(?:until (?:the|this) (grapple|poison) ends|while ({CONDITION})[^,]{{0,30}}),"
    rf"|an? ({CONDITION}) (?:creature|target)(?= is)"
)
# These rule out few targets, and the GM has already chosen one.
_USUAL = re.compile(
    r"(?:the target|it) is an? (?:non-\w+ )?(?:creature|humanoid)(?: (?:other than|that isn.t) .*)?"
    r"|.*(?:can see|isn.t already|incapacitated).*"
)
_SIZE = re.compile(
    rf"(?:(?:the )?target|it) is (?:an? )?({'|'.join(SIZES)}) or smaller(?: creature)?"
    r"(?: and the [\w -]+ (?:moved ([0-9]+).*|doesn.t have .*))?"
)
_REPEATS = re.compile(
    r"repeats? the sav\w+(?: throw)? (?:at the end of|on) (?:each of its turns|its next turn)"
    r"|at the end of each of its turns, [\w ]{1,20} repeats? the sav"
    r"|save ends|repeats? (?:the )?sav\w+(?: throw)? (?:at (?:the )?end of )?(?:each"
    r"|every) (?:turn|round)"
)
_WAKES = re.compile(
    r"(?:th\w+ (?:effect|condition) ends(?: for \w+ \w+| early)?|(?:it|the \w+) (wakes)(?: up)?)"
    r" if (?:it|the \w+) takes (?:any )?damage(?! from)"
)
_ESCAPE = re.compile(r"escape dc ?([0-9]{1,2})")
_AMOUNT = rf"[0-9]+ \(({DICE})\) (\w+) damage"
_EACH_TURN = re.compile(rf"takes {_AMOUNT} at the start of each of its turns")
_EXTRA = re.compile(rf"takes an extra {_AMOUNT}")
_DRAIN = re.compile(
    r"point maximum (?:is )?(reduced|decreases) by an amount equal to the (\w+ )?damage"
)
_LOSS = re.compile(rf"({'|'.join(FULL_NAMES)}) score (?:is )?(reduced|decreases) by ({DICE}|\d\b)")
_REST = re.compile(r"finishes a (short|long)")


class Riders:
    """`text` is in lower case, on one line."""

    def __init__(
        self, text: str, is_attack: bool, save: Save | None, damage: tuple[Damage, ...]
    ) -> None:
        self.on_hit: list[Step] = []
        self.on_failure: list[Step] = []
        # What hangs on a charge or a choice, which the GM has to ask for.
        self.optional: list[Step] = []
        self.proviso = ""
        self.proviso_follows_save = False

        self._largest = 0  # The size of target up to which `optional` holds, from 1.
        self._is_asked_for = False
        self._text, self._damage = text, damage
        self._save = save and Save(save.ability, save.dc)
        self._branch = self.on_hit if is_attack else None  # Where the next sentence belongs.
        self._has_saved = self._is_over = False
        if not (is_attack or save) or (is_attack and _is_plain_hit(text)):
            return
        if any(sign in text for sign in _SIGNS):
            sentences = _ASIDE.sub("", text.replace(" ft.", " ft")).split(". ")
            if is_attack and sentences[1:] and sentences[1].startswith("hit:"):
                del sentences[0]  # It only says whom the attack can be aimed at.
            for number, sentence in enumerate(sentences):
                self._read(sentence, is_attack and number == 0)
        if self.optional and not self._is_asked_for:
            steps = self.on_failure if self.proviso_follows_save else self.on_hit
            steps.append(Step(test=f"size <= {self._largest}", passed=tuple(self.optional)))
            self.optional = []

    def _read(self, sentence: str, opens_attack: bool) -> None:
        found = SAVE.search(sentence) if "dc" in sentence else None
        if self._save and not self._has_saved and found:
            self._read_save(sentence[: found.start()], sentence[found.end() :])
        elif opens_attack or sentence.startswith("hit:"):
            self._bring(sentence.rpartition("hit:")[2], self.on_hit)
        elif self._is_over or found:
            self._is_over = True  # What another save brings is not this one's.
        elif self._has_saved and "or more" in sentence and (worse := _WORSE.search(sentence)):
            given = {step.give for step in self.on_failure}
            later = ANY_CONDITION.findall(self._text, self._text.find(worse[0]))
            if name := next((name for name in later if name not in given), ""):
                self.on_failure.append(Step(say=f"If it failed by {worse[1]} or more: {name}."))
            self._branch = None
            self._is_over = sentence.startswith("failure")  # All the rest is about that.
        elif self._has_saved and (failed := _FAILED.match(sentence)):
            self._bring(sentence[failed.end() :], self.on_failure)
        elif sentence.startswith("failure or success"):
            self._bring(sentence, self.on_hit)
        elif found := _WHILE.match(sentence):
            self._hang_on(found[1] or found[2] or found[3], sentence[found.end() :])
        elif self._branch is not None and _GOES_ON.match(sentence) and "success" not in sentence:
            self._bring(sentence, self._branch)
        else:
            self._branch = None
        if any(self._after_failure()) and not self._is_over:
            self._read_ending(sentence)

    def _after_failure(self) -> list[list[Step]]:
        return [self.on_failure, self.optional] if self.proviso_follows_save else [self.on_failure]

    def _read_save(self, before: str, after: str) -> None:
        self._has_saved = True
        branch = self.on_failure
        after = _NO_VERB.sub(" or be ", after)
        if after.startswith(", ") and not after.startswith((", taking", ", or")):
            after = after.partition("fail")[2]  # Until then it only says who must save.
        if self._branch is self.on_hit:
            self._bring(before, self.on_hit)
            gated = self._allowed(before, branch)
            if gated is None:
                self._branch = None
                return
            branch = gated
        self._bring(after, branch)
        if "half as much" in after:
            self._branch = self.on_hit  # What follows is said of both results.

    def _allowed(self, words: str, branch: list[Step]) -> list[Step] | None:
        """Where the steps of a sentence go, given what it makes them depend on."""
        for proviso in PROVISO.findall(words) if has_proviso(words) else ():
            if size := _SIZE.fullmatch(proviso):
                moved = f", after a charge of {size[2]} ft" if size[2] else ""
                wording = f"{size[1].title()} or smaller{moved}"
                follows_save = branch is self.on_failure or (
                    branch is self.optional and self.proviso_follows_save
                )
                earlier = (self.proviso, self.proviso_follows_save)
                if self.optional and (wording, follows_save) != earlier:
                    return None  # There is room for one proviso.
                self.proviso, self.proviso_follows_save = wording, follows_save
                self._largest = SIZES.index(size[1]) + 1
                self._is_asked_for |= bool(moved) or "instead of" in words
                branch = self.optional
            elif not _USUAL.fullmatch(proviso) and "can breathe" not in proviso:
                return None
        return branch

    def _bring(self, sentence: str, branch: list[Step]) -> None:
        self._branch = steps = self._allowed(sentence.partition(" repeat")[0], branch)
        if steps is None:
            return
        words = sentence.replace("can give it the", "has the")
        words = PROVISO.sub("", words) if has_proviso(words) else words
        if steps is self.optional and (extra := _EXTRA.search(words)):
            steps.append(Step(damage=extra[1].replace(" ", ""), type=extra[2]))
        escape = int(found[1]) if (found := _ESCAPE.search(words)) else 0
        for given in GIVEN.finditer(words):
            rest = words[given.end() :]
            whole = Step(escape=escape, ends_on_damage=is_fragile(rest), **length_in(rest))
            for name in ANY_CONDITION.findall(given[1]):
                is_held = escape and name != "prone" and any(s.give == "grappled" for s in steps)
                steps.append(replace(Step(part_of="grappled") if is_held else whole, give=name))
        if "maximum" in words or " score " in words:
            steps += self._losses(words)

    def _losses(self, words: str) -> list[Step]:
        if found := _DRAIN.search(words):
            kind = (found[2] or "").strip()
            if kind and all(part.type != kind for part in self._damage):
                return [Step(say=f"Take the {kind} damage off its maximum HP too.")]
            return [Step(drain=f"{kind}_damage" if kind else "damage", until=self._rest(found[1]))]
        if found := _LOSS.search(words):
            lost: dict[Any, str] = {found[1][:3]: found[3].replace(" ", "")}
            return [Step(lose=lost, until=self._rest(found[2]))]
        return []

    def _rest(self, verb: str) -> Any:
        """The 2024 wording leaves it unsaid that a Long Rest ends every such loss."""
        if found := _REST.search(self._text):
            return found[1]
        return "long" if verb == "decreases" else None

    def _hang_on(self, cause: str, words: str) -> None:
        """What lasts just as long as a condition that has been given."""
        for steps in (self.on_failure, self.optional, self.on_hit):
            for at, step in enumerate(steps):
                if step.give.startswith(cause):
                    given = [
                        name for one in GIVEN.findall(words) for name in ANY_CONDITION.findall(one)
                    ]
                    part = Step(part_of=step.give, ends_on_damage=is_fragile(words))
                    steps += [replace(part, give=name) for name in given if name != step.give]
                    if hurts := _EACH_TURN.search(words):
                        dice = hurts[1].replace(" ", "")
                        steps[at] = replace(step, each_round=dice, type=hurts[2])
                    return

    def _read_ending(self, sentence: str) -> None:
        """A repeated save, a length or a waking, which may stand sentences after its condition."""
        changes: dict[str, Any] = {}
        if ("repeat" in sentence or "save ends" in sentence) and _REPEATS.search(sentence):
            changes = {"save_ends": self._save}
        elif "automatically" in sentence or "effect lasts" in sentence:
            changes = length_in(sentence)
        wakes = _WAKES.match(sentence)
        for steps in self._after_failure():
            for at, step in enumerate(steps):
                if changes and step.give and not (step.until or step.part_of):
                    steps[at] = replace(step, **changes)
                if wakes and (step.give == "unconscious" if wakes[1] else step.give):
                    steps[at] = replace(steps[at], ends_on_damage=True)
        if "repeat" in sentence and "next turn" in sentence:
            self._is_over = True
            later = self._text.partition(" repeat")[2]
            if (again := _AGAIN.search(later)) and (
                name := ANY_CONDITION.search(later, again.end())
            ):
                self.on_failure.append(Step(say=f"If it fails again after its turn: {name[0]}."))


def _is_plain_hit(text: str) -> bool:
    """Most attacks end with their damage, and need no closer look."""
    return text.endswith(" damage.") and text.count(". ") < 2 and ", and" not in text
