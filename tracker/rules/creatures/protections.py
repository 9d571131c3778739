"""Putting a creature's own defences together with those that its effects give."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from tracker.model.creature import Creature
from tracker.model.definition import Definition
from tracker.notation.defences import Defence, Defences, read_defences


def combined(creature: Creature, definitions: Iterable[Definition]) -> Defences:
    sets = [creature.stats.defences, *(effect.defences for effect in creature.effects)]
    for given in definitions:
        gives_any = given.resist or given.immune or given.vuln or given.immune_to
        if gives_any and not given.situational:
            resist, immune, vuln = map(_read, (given.resist, given.immune, given.vuln))
            sets.append(Defences(resist, immune, vuln, given.immune_to))
    if len(sets) == 1:
        return creature.stats.defences
    return Defences(
        _best([defence for each in sets for defence in each.resist]),
        tuple(dict.fromkeys(defence for each in sets for defence in each.immune)),
        tuple(dict.fromkeys(defence for each in sets for defence in each.vuln)),
        tuple(dict.fromkeys(name for each in sets for name in each.conditions)),
    )


def _best(resists: list[Defence]) -> tuple[Defence, ...]:
    """Of reductions that differ only in their amounts, the greatest."""
    best: dict[Defence, Defence] = {}
    for defence in resists:
        like = replace(defence, amount=min(1, defence.amount))
        best[like] = max(best.get(like, defence), defence, key=lambda each: each.amount)
    return tuple(best.values())


@lru_cache(maxsize=512)
def _read(text: str) -> tuple[Defence, ...]:
    return read_defences(text)
