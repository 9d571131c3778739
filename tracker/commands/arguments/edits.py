"""The KEY=VALUE words that describe a creature, for `add`, `set` and `monster`."""

from collections.abc import Mapping
from typing import cast

from msgspec.structs import replace

from tracker.commands.arguments.amounts import type_choices
from tracker.commands.arguments.reading import Choices, Reading, Stage, declare
from tracker.commands.words import quote
from tracker.errors import TrackerError
from tracker.model.creature import Side
from tracker.model.intents.roster import Edits
from tracker.notation.classes import read_classes
from tracker.notation.defences import read_defences
from tracker.notation.dice import MAX_NUMBER, number
from tracker.notation.hit_dice import read_hit_dice
from tracker.notation.names import pick
from tracker.notation.text import tidy, valid_name
from tracker.notation.values import ABILITIES
from tracker.rules.creatures import bonuses, held, pools

MAX_NOTE = 2000
_SIDES: tuple[Side, ...] = ("pc", "ally", "foe")
_NOES = ("", "no", "false", "0", "off")
_SIGNS = ("+", "-", "−")
_UNSIGNED = (
    *("ac", "max", "xp", "level", "morale", "temp", "nonlethal", "exhaustion", *ABILITIES),
    *("dc", "perception", "touch", "flat-footed", "sr", "cmd", "thac0"),
)
_VALUES: dict[str, Choices] = {
    **dict.fromkeys(("resist", "immune", "vuln"), type_choices),
    "side": lambda _: _SIDES,
    "class": lambda reading: reading.state.rules.classes,
    "traits": lambda r: [name for name, d in r.state.rules.effects.items() if d.kind == "trait"],
}


def stat_block_edits() -> Edits:
    """Scores, saves and defences, which a stat block has as a creature does."""
    return declare("[KEY=VALUE...]", _read_stat_block, Stage.ANYWHERE, values=_VALUES)


def new_creature_edits() -> Edits:
    return declare("[KEY=VALUE...]", _read_creature, Stage.ANYWHERE, values=_VALUES)


def all_edits() -> Edits:
    def read(reading: Reading) -> Edits:
        if "side" not in reading.options and reading.words and reading.words[-1].plain in _SIDES:
            reading.options["side"] = reading.words.pop()  # It needs no key, as in `add`.
        return _read_all(reading)

    return declare("KEY=VALUE...", read, Stage.ANYWHERE, values=_VALUES)


def _given(reading: Reading, keys: Mapping[str, str], low: int, high: int) -> dict[str, int]:
    """By name, the figures of those keys that are given."""
    found = {name: reading.figure(key, low, high) for name, key in keys.items()}
    return {name: figure for name, figure in found.items() if figure is not None}


def read_defence_edits(reading: Reading) -> Edits:
    known = reading.state.rules.game.conditions
    resist, immune, vuln = (reading.word(key) for key in ("resist", "immune", "vuln"))
    immunities = [piece.lower() for piece in immune.pieces] if immune else []
    conditions = tuple(piece for piece in immunities if piece in known)
    types = read_defences(",".join(piece for piece in immunities if piece not in conditions))
    return Edits(
        resist=read_defences(",".join(resist.pieces)) if resist else None,
        immune=types if immune else None,
        vuln=read_defences(",".join(vuln.pieces)) if vuln else None,
        immune_to_conditions=conditions if conditions or (immune and not types) else None,
    )


def _read_stat_block(reading: Reading) -> Edits:
    scores = {ability: reading.figure(ability, 0, 99) for ability in ABILITIES}
    saves = {name: f"{name}-save" for name in bonuses.save_names(reading.state.rules)}
    return replace(
        read_defence_edits(reading),
        scores={ability: score for ability, score in scores.items() if score is not None},
        saves=_given(reading, saves, -100, 100),
    )


def _shifts(reading: Reading) -> dict[str, int]:
    """A signed number changes a figure that has no sign of its own."""
    keys = [*_UNSIGNED, *([] if reading.state.rules.game.bleeding else ["hp"])]
    signed = [
        key
        for key in keys
        if key in reading.options and reading.options[key].text.startswith(_SIGNS)
    ]
    return _given(reading, {key: key for key in signed}, -MAX_NUMBER, MAX_NUMBER)


def _read_class(reading: Reading) -> dict[str, int] | None:
    text, known = reading.option("class"), reading.state.rules.classes
    if text is None:
        return None
    levels = {} if text.lower() == "none" else read_classes(text, known)
    if sum(levels.values()) > 100 or (len(levels) > 1 and not all(levels.values())):
        raise TrackerError(
            'Give each class its level, at most 100 in all: class="fighter 3/wizard 2"'
        )
    return {pick(name, known, "class"): level for name, level in levels.items()}


def _read_traits(reading: Reading) -> tuple[str, ...] | None:
    word, rules = reading.word("traits"), reading.state.rules
    if not word:
        return None
    known = [name for name, definition in rules.effects.items() if definition.kind == "trait"]
    known += [kind for kind in rules.mechanics.creature_types if kind not in known]
    typed = [name.strip() for piece in word.pieces for name in piece.split(",")]
    return tuple(
        pick(held.defined_as(rules, name) or name, known, "trait")
        for name in typed
        if name.lower() not in ("", "none")
    )


def _read_character(reading: Reading, edits: Edits) -> Edits:
    mechanics = reading.state.rules.mechanics
    player, retainer = reading.option("player"), reading.option("retainer")
    keys = ["dc", "perception"]
    keys += ["touch", "flat-footed", "sr", "cmb", "cmd"] if mechanics.three_acs else []
    keys += ["thac0"] if reading.state.rules.game.low_ac_descends else []
    skills = {name: name.replace(" ", "-") for name in mechanics.skills if name not in keys}
    return replace(
        edits,
        classes=_read_class(reading),
        traits=_read_traits(reading),
        figures=_given(reading, {key: key for key in keys}, -100, 1000),
        skills=_given(reading, skills, -100, 100),
        player=player and valid_name(player),
        retainer=None if retainer is None else retainer.lower() not in _NOES,
    )


def _read_creature(reading: Reading) -> Edits:
    shifts = _shifts(reading)
    ac, descending = reading.figure("ac", -20, 1000), reading.figure("dac", -20, 19)
    initiative, bonus = reading.figure("init", -1000, 1000), reading.figure("bonus", -1000, 1000)
    level, hit_dice = reading.figure("level", 0, 100), reading.option("hd")
    edits = _read_character(reading, _read_stat_block(reading))
    die, alias, note, side = map(reading.option, ("body-die", "alias", "note", "side"))
    if note and len(note) > MAX_NOTE:
        raise TrackerError(f"That note is too long: the limit is {MAX_NOTE:,} characters.")
    xp = reading.figure("xp")
    morale = reading.figure("loyalty" if "loyalty" in reading.options else "morale", 0, 1000)
    # A pool may share its name with a key, such as hp, which keeps its usual meaning.
    settled = {"body", *pools.settled_sizes(reading.state.rules.health)} - {"hp", "max"}
    return replace(
        edits,
        alias=alias and valid_name(alias),
        note=note and tidy(note),
        side=cast(Side, pick(side, _SIDES, "side")) if side else None,
        initiative=initiative,
        ac=ac,
        descending_ac=descending,
        shifts=shifts,
        initiative_bonus=bonus,
        level=level,
        xp=xp,
        morale=morale,
        hit_dice=None if hit_dice is None else read_hit_dice(hit_dice),
        body_die=None
        if die is None
        else number(die.lower().removeprefix("d"), "body-die=", 1, 100),
        sizes=_given(reading, {name: name for name in sorted(settled)}, 1, MAX_NUMBER),
    )


def _read_all(reading: Reading) -> Edits:
    rules, game = reading.state.rules, reading.state.rules.game
    typed = tuple((key, quote(word.text)) for key, word in reading.options.items())
    edits, name, left = _read_creature(reading), reading.option("name"), reading.option("hd-left")
    hp, _, maximum = (reading.option("hp") or "").partition("/")
    maximum = reading.option("max") or maximum
    if left is not None:
        dice_left = read_hit_dice(left) if "d" in left.lower() else number(left, "hd-left=")
        edits = replace(edits, hit_dice_left=dice_left)
    several = rules.health.pools if len(rules.health.pools) > 1 else ()
    saves = game.death_saves
    return replace(
        edits,
        name=None if name is None else valid_name(name),
        max_hp=number(maximum, "max=", 1) if maximum else None,
        hp=number(hp, "hp=", -MAX_NUMBER if game.bleeding else 0) if hp else None,
        pools_left=_given(reading, {pool: f"{pool}-left" for pool in several}, 0, MAX_NUMBER),
        temp=reading.figure("temp"),
        nonlethal=reading.figure("nonlethal", 0, MAX_NUMBER if game.nonlethal else 0),
        exhaustion=reading.figure(
            "exhaustion", 0, game.exhaustion.kills if game.exhaustion else 100
        ),
        successes=reading.figure("successes", 0, saves.successes - 1 if saves else 0),
        failures=reading.figure("failures", 0, saves.failures if saves else 0),
        drain=reading.figure("drain"),
        typed=typed,
    )
