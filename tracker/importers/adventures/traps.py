"""A room's traps: each save that its text calls for, and what attacks or only does damage."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from tracker.content.passages import Passage
from tracker.content.worlds.tables import pointing_at
from tracker.importers.adventures.harm import affliction_in, amounts_in, damage_in, steps_in
from tracker.model.adventure import Trap
from tracker.model.ruleset import DESCENDING_FROM, RuleSet
from tracker.model.world import Odds
from tracker.notation.saves import Save, save_name
from tracker.notation.text import quoted
from tracker.rules.creatures.bonuses import save_names

_SAVE = re.compile(
    r"\bDC:? ?(?P<dc>[0-9]{1,2}) (?P<name>[a-z]+)\b"
    r"(?! \([a-z]+(?: [a-z]+)*\)| check| to (?:spot|dis|open|force|break|pick))"
    r"|\b(?P<first>[a-z]+)(?: sav(?:e|ing throw))?"
    r"(?: (?:for half(?: damage)?|half|negates|avoids))?"
    r"[:,]? \(?DC:? ?(?P<last>[0-9]{1,2})\b(?! [a-z]+ sav)"
    r"|\bsav(?:e|ing throw) (?:vs?\.?|versus|against) (?:dragon |magic )?(?P<against>[a-z]+)"
    r"|\bsave(?= or (?P<bare>die)\b)",
    re.IGNORECASE,
)
_ATTACK = re.compile(
    r"(?<!\w)(?P<a>[-+][0-9]{1,2}) (?:to hit|melee|ranged|attack)\b"
    r"|\b(?:atk|attacks?(?: bonus| roll)?|to hit)(?: (?:with|at|of|a))*:? "
    r"\(?(?P<b>[-+][0-9]{1,2})\b"
    r"|\bthac[0o]:? (?P<thac0>[0-9]{1,2})\b"
    r"|\battacks? as (?:an? )?(?:(?P<hd>[1-9]) ?HD|HD (?P<hd_last>[1-9]))\b",
    re.IGNORECASE,
)
# Without a save, only such words tell a trap from a creature's blow or a sword's damage.
_IS_A_TRAP = re.compile(
    r"(?i)\b(?:traps?|trapped|pits?|pitfall|hazard|tripwire|pressure plate|deadfall|snare|glyph"
    r"|needle|scything|collaps\w+|trigger\w*|fall(?:s|ing)?|anyone|whoever|touching)\b|^effects?\b"
    r"|; reset\b"
)
# Pathfinder's: "Type magic; Perception DC 28; Disable Device DC 28 Trigger …; Reset none Effect …"
IN_A_TRAP_BLOCK = re.compile(r"; Disable Device:? DC|; Reset\b|^Effects?\b|\bAtks? [-+][0-9]")
_EFFECT = re.compile(r"(?:^|\bReset\b.*?)\b(Effect:? [^;]+)", re.DOTALL)
_MAY_HARM = re.compile(r"dc|sav|damage|dam\b|dmg|[0-9]d[0-9]|effect|atk|poison|venom|fever")
_DEVICE = re.compile(
    r"(?i)(?P<new>\b(?:an?|another|second) (?:(?!the )\S+ ){0,2}?)?"
    r"\b(?P<name>trap|pit|trapdoor|chute|gas|needle|dart|arrow|bolt|spear|spike|blade|scythe"
    r"|pendulum|block|boulder|log|rock|ceiling|deadfall|portcullis|net|snare|glyph|rune|jet)s?\b"
)
_REFERS_BACK = re.compile(
    r"(?i)(?:[\w']+ ){0,5}(?:fail|succe|sav(?:es|ed)\b|hit\b|struck)|(?:otherwise|if so)\b"
    r"|(?!.*\b(?:DC|save)\b).*\b(?:hal(?:f|ve[sd])|success\w*|failed|failure)\b"
)
_OF_THE_WEAPON = re.compile(r"(?i)(?:the|its|each) .*\b(?:poison|venom|coated|target|victim)")
# What a trap may do that a Trap cannot hold.
_BEYOND_A_TRAP = re.compile(
    r"(?i)\bplus (?!(?:an?|the|half) )[a-z][a-z \[\]]*(?=[/),;.]|$)"
    r"|\bdamage (?:for|per|each|every) (?:[0-9d]+ )?(?:round|turn|minute)s?\b"
    r"|[0-9d]+ (?:[a-z]+ )?negative levels?|[0-9d]+ [a-z]+ per target"
    r"|\b(?:[0-9]*d[0-9]+|[2-9]) (?:atks|attacks)\b|\+[0-9]+(?:/\+[0-9]+)+"
)
_OF_MORALE = re.compile(r"(?i)\bmorale\b|\b(?:concentration|death saving)\b")
_GIVES_UP = re.compile(r"(?i)\b(?:flees?|surrenders?|routs?|retreats?|runs? away)\b")
_FIGURES = re.compile(
    r"\bAC:? [0-9]+\b[^.]{0,30}\b(?:HP|hp|HD):? [0-9]|\bHD:? [0-9][^.]{0,30}\bAC\b"
)
_SAVE_OR_TAKE = re.compile(r"(?i)\bsave\b[^.]{0,30} or (?:(?:take|suffer) [0-9]*d[0-9]+|die\b)")
_STOP = re.compile(r"(?<!\bvs)(?<!\bft)(?<!\bv)\. |\n")
_CLAUSE = re.compile(rf"{_STOP.pattern}|; (?=an? |another )")
_ON_A_FAILURE = re.compile(r"(?i)(?:[\w']+ ){0,5}fail")
_ON_A_SUCCESS = re.compile(r"(?i)\b(?:on a )?success|\bif (?:\w+ ){1,2}(?:succeeds?|saves?)\b")
_AFTER_THE_HARM = re.compile(r"(?i)\b(?:and|plus|then)\b(?: [a-z]+){0,6}[ ,(]*$")
_OF_A_HIT = re.compile(r"(?i)\b(?:hits?|struck|target|victim|poison\w*|venom|damage|also|then)\b")
_BONUS = re.compile(r"[a-z ]{0,12}? (?:at |with an? |\((?:at )?)?([-+−][0-9])\b(?! ?[d/])")
_CHANCE = (
    r"\b(?:(?:1 ?(?:[-–]|or) ?)?(?P<most>[1-9][0-9]?)"
    r"(?:[- ]in[- ]|:| (?:on|of|in) (?:an? )?1?d)(?P<die>4|6|8|10|12|20|100)\b"
    r"|(?P<percent>[1-9][0-9]?) ?%)"
)
_SETS_OFF = r"(?:trigger|spr[iau]ng|activat|(?:set|go)\w* (?:it )?off|collaps|fall)\w*"
_FILLER = r"(?:[ :(]+(?:chance|of|to|that|it|is|will|being|be|on|an?|roll|with|only)\b)*[ :(]+"
_TRIGGERS = [
    re.compile(words, re.IGNORECASE)
    for words in (
        _CHANCE + _FILLER + _SETS_OFF,
        rf"\b{_SETS_OFF}{_FILLER}{_CHANCE}",
        rf"\b(?:trap|pit){_FILLER}{_CHANCE}(?: chance)?[,;.)]",
    )
]


def read_traps(
    passages: Sequence[Passage], rules: RuleSet, room: str = ""
) -> tuple[tuple[Trap, ...], list[str]]:
    """The traps, and what was left out of them. `room` is its name, which may alone say "trap"."""
    found: list[Trap] = []
    doubts: list[str] = []
    for line, text, heading in _texts(passages):
        if not _MAY_HARM.search(text.lower()):
            continue
        is_a_trap = any(map(_IS_A_TRAP.search, (text, heading))) or "trap" in room.lower()
        traps: list[Trap] = []
        with pointing_at(f"line {line}"):
            for words in _hazards(text, rules):
                own = list(_traps(words, rules, is_a_trap or bool(traps)))
                own = _with_an_affliction(own, words, rules) if own or is_a_trap else own
                traps += [replace(trap, trigger=_trigger(words)) for trap in own[:1]] + own[1:]
            if traps or is_a_trap:
                doubts += (f"line {line}: {doubt}" for doubt in _left_out(text, traps, rules))
        found += traps
    return tuple({repr(trap): trap for trap in found}.values() if found[1:] else found), doubts


def _hazards(text: str, rules: RuleSet) -> list[str]:
    """A paragraph, cut where one trap has done its harm and another device does harm of its own."""
    starts = [0, *(stop.end() for stop in _CLAUSE.finditer(text)), len(text)]
    cuts, cut = [0], 0
    named, has_harmed = {"trap"}, False
    for start, end in pairwise(starts if len(starts) > 2 else ()):
        words = text[start:end]
        devices = {one["name"].lower(): one["new"] for one in _DEVICE.finditer(words)}
        is_of_the_blow = _OF_THE_WEAPON.match(words) and _ATTACK.search(text, cuts[-1], start)
        if is_of_the_blow or _REFERS_BACK.match(words):
            cut = 0
        elif has_harmed and any(new or name not in named for name, new in devices.items()):
            cut = cut or start  # Its harm may come in a later sentence.
        harms = damage_in(words, rules) or any(t.on_failure for t in _traps(words, rules, False))
        if cut and harms:
            cuts.append(cut)
            cut = 0
        named, has_harmed = named | devices.keys(), has_harmed or bool(harms)
    return [text[start:end] for start, end in pairwise([*cuts, len(text)])]


def _with_an_affliction(traps: list[Trap], text: str, rules: RuleSet) -> list[Trap]:
    """It goes with the save that the text gives for it, or else follows the blow."""
    caught = affliction_in(text, rules) if traps or _DEVICE.search(text) else None
    if not caught or not caught.save:
        return traps
    for at, trap in reversed(list(enumerate(traps))):
        if not trap.save:
            trap = _after_a_hit(trap, caught)
        elif trap.save.ability == caught.save.ability:
            trap = replace(trap, on_failure=trap.on_failure or caught.on_failure)
        else:
            continue
        return [*traps[:at], trap, *traps[at + 1 :]]
    return [*traps, caught]


def _left_out(text: str, traps: Sequence[Trap], rules: RuleSet) -> Iterator[str]:
    if not traps:
        if effect := _EFFECT.search(text):
            yield f"{quoted(effect[1])} is not read as a trap"
        return
    rolled = {part.dice for trap in traps for part in trap.damage}
    unread = [found[0] for found, part in amounts_in(text, rules) if part.dice not in rolled]
    has_a_result = any(trap.on_failure or any(p.save for p in trap.damage) for trap in traps)
    for words in _BEYOND_A_TRAP.findall(text):
        unread += [] if has_a_result and words.lower().startswith("plus") else [words]
    yield from (f"{quoted(words.strip('() '))} is not part of the trap" for words in unread)
    if (caught := affliction_in(text, rules)) and caught.save:
        saves = (trap.save for trap in traps if trap.on_failure == caught.on_failure)
        if any(save and save.dc != caught.save.dc for save in saves):
            yield f"later saves against {caught.on_failure[0].give} are DC {caught.save.dc}"


def _trigger(text: str) -> Odds | None:
    found = next(filter(None, (words.search(text) for words in _TRIGGERS)), None)
    if not found:
        return None
    chance, die = int(found["most"] or found["percent"]), int(found["die"] or 100)
    return Odds(chance, die) if chance < die else None


def _texts(passages: Sequence[Passage]) -> list[tuple[int, str, str]]:
    """Each with its line and its heading. A trap's save and its damage may be items of one list."""
    texts: list[tuple[int, str, str]] = []
    heading = ""
    for before, passage in pairwise([None, *passages]):
        if passage and before and passage.kind == before.kind == "item":
            texts[-1] = texts[-1][0], f"{texts[-1][1]}\n{_own_words(passage)}", heading
        elif passage:
            heading = str(passage) if passage.kind == "heading" else heading
            texts.append((passage.line, _own_words(passage), heading))
    return texts


def _own_words(passage: Passage) -> str:
    """The saves in a creature's line of figures are its attacks, and no traps."""
    words = str(passage)
    return "" if passage.kind == "code" or _FIGURES.search(words) else words


def unread_saves(passages: Sequence[Passage]) -> Iterator[str]:
    """For a room in which no save was understood."""
    for passage in passages:
        if found := _SAVE_OR_TAKE.search(_own_words(passage)):
            yield f"line {passage.line}: {quoted(found[0])} names no save of this game"


def _traps(text: str, rules: RuleSet, is_a_trap: bool) -> Iterator[Trap]:
    attack = _ATTACK.search(text) if is_a_trap else None
    if attack:
        yield from _with_an_attack(text, attack, rules)
    elif saves := list(_saves(text, rules)):
        yield from _with_saves(text, saves, rules)
    elif is_a_trap and (damage := damage_in(text, rules, said=True)):
        yield Trap(damage=damage)


def _saves(text: str, rules: RuleSet) -> Iterator[tuple[re.Match[str], Save]]:
    at, known = 0, save_names(rules)
    while found := _SAVE.search(text, at):
        word = save_name(found["name"] or found["first"] or found["against"] or "death")
        word = "paralysis" if word.startswith(("paraly", "petrif", "stone")) else word
        name = next((save for save in known if word in (save, save.removesuffix("s"))), "")
        at = found.end() if name else found.start() + 1
        if name:
            yield found, Save(name, int(found["dc"] or found["last"] or 0))


def _with_saves(
    text: str, saves: Sequence[tuple[re.Match[str], Save]], rules: RuleSet
) -> Iterator[Trap]:
    """Each save has its own sentence, and all that follows as far as the next one's."""
    starts: list[int] = []
    floor = 0
    for found, _ in saves:
        stops = [stop.end() for stop in _STOP.finditer(text, floor, found.start())]
        starts.append(stops[-1] if stops else found.start() if floor else 0)
        floor = found.end()
    for (found, save), (start, end) in zip(saves, pairwise([*starts, len(text)]), strict=True):
        before, after = text[start : found.start()], text[found.end() : end]
        is_a_save = "sav" in f"{found[0]}{after[:5]}".lower() or save.ability in rules.game.saves
        trap = _failing(save, before, f"{found[0]}{after}", rules)
        earlier = damage_in(before, rules)
        if earlier and (trap.damage or trap.on_failure) and _AFTER_THE_HARM.search(before):
            trap = _after_a_hit(Trap(damage=earlier), trap)
        elif not trap.damage:
            is_all_said = trap.on_failure or not is_a_save or found is not saves[0][0]
            above = () if is_all_said or earlier else damage_in(text[:start], rules, said=True)
            trap = replace(trap, damage=earlier or above)
        sentence = before + _STOP.split(after)[0]
        if trap.damage:
            yield trap
        elif is_a_save and not _OF_MORALE.search(f"{text[:12]} {sentence}"):
            is_morale = _GIVES_UP.search(sentence) and not re.search(r"(?i)trap|glyph", text)
            yield from [trap] if trap.on_failure or not is_morale else []


def _failing(save: Save, before: str, words: str, rules: RuleSet) -> Trap:
    """From the words that begin with the save, and those before it in its sentence."""
    first, *later = _STOP.split(words)
    failure = " ".join([first, *filter(_ON_A_FAILURE.match, later)])
    if re.search(r"(?i)\bunless\b", before):
        failure = f"{before} {failure}"
    half = re.search(r"(?i)\bhal(?:f|ve)(?![- ](?:speed|way|an? ))", f"{before[-20:]} {words}")
    named = None if save.dc else _SAVE.match(words)
    bonus = named and _BONUS.match(words, named.end())
    failure = _ON_A_SUCCESS.split(failure)[0] or failure
    steps = steps_in(failure, rules, save)
    # Damage that is told of after a death is not what the same failure brings.
    kills = any(one.status for step in steps for one in (step, *step.passed))
    return Trap(
        save=replace(save, half=bool(half)),
        damage=damage_in(failure if kills else words, rules),
        on_failure=steps,
        against_what=("poison",) if re.search(r"(?i)poison|venom", before + words) else (),
        save_bonus=int(bonus[1].replace("−", "-")) if bonus else 0,
    )


def _after_a_hit(hit: Trap, saved: Trap) -> Trap:
    lessened = (replace(part, save=saved.save) for part in saved.damage)
    return replace(
        hit,
        always_hits=True,
        damage=(*hit.damage, *lessened),
        save=saved.save,
        on_failure=saved.on_failure,
        against_what=saved.against_what,
        save_bonus=saved.save_bonus,
    )


def _with_an_attack(text: str, attack: re.Match[str], rules: RuleSet) -> Iterator[Trap]:
    """A save that follows it is part of it, unless that avoids something else, such as a pit."""
    before, after = text[: attack.start()], text[attack.start() :]
    follows = next(_saves(after, rules), None)
    blow, rest = (
        (after[: follows[0].start()], after[follows[0].start() :]) if follows else (after, "")
    )
    trap = Trap(
        to_hit=_to_hit(attack),
        ranged=bool(re.search(r"(?i)\branged\b", text[max(0, attack.start() - 20) :][:50])),
        against="touch" if rules.mechanics.three_acs and " touch" in after[:25] else "ac",
        damage=damage_in(blow, rules) or (() if follows else damage_in(before, rules, said=True)),
        always_hits=True,
    )
    *above, lead = _STOP.split(blow)
    is_part_of_it = not above or not lead or _OF_A_HIT.search(lead)
    if follows and is_part_of_it and not re.search(r"(?i)\bavoid", _STOP.split(rest)[0]):
        trap, rest = _after_a_hit(trap, _failing(follows[1], blow, rest, rules)), ""
    others = f"{before} {rest}"
    found = list(_with_saves(others, list(_saves(others, rules)), rules))
    if trap.damage or trap.save:
        found.insert(len(found) if damage_in(before, rules) else 0, trap)
    yield from found


def _to_hit(attack: re.Match[str]) -> int:
    if attack["thac0"]:
        return DESCENDING_FROM - int(attack["thac0"])
    if hit_dice := attack["hd"] or attack["hd_last"]:
        return min(int(hit_dice), 8) - 1
    return int(attack["a"] or attack["b"])
