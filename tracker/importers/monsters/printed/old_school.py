"""A printed old-school stat block, on one line or on one for each figure."""

import re
from typing import Any

from tracker.importers.monsters.printed.labels import Labels
from tracker.importers.monsters.printed.lines import Line, joined
from tracker.notation.plurals import singular
from tracker.notation.text import quoted

_LABELS = Labels(
    {
        "ac": "armou?r class|ac",
        "hit_dice": "hit dice|hd",
        "hp": "hit points|hp",
        "attack_bonus": "attack bonus|ab|to.hit",
        "attack": r"(?:no\.? of |# ?)?(?:attacks?|att?ks?|att)|# ?at",
        "damage": "damage(?:/attack)?|dmg|dam|d(?=:? [0-9]+[d-]|:? by|:)",
        "thac0": "thac[0o]",
        "speed": "movement|move|mv",
        "saves": "saving throws?|save as|saves?(?! v| or)|sv",
        "morale": "morale|ml",
        "alignment": "alignment|al",
        "xp": "xp(?: value)?|cl/xp:? [0-9ab]+/",
        "appearing": r"(?:number|no\.?) appearing|na",
        "treasure": "treasure(?: type)?|tt",
        "special": "special(?: attacks?| defen[cs]es?)?(?=:)|sa|sd",
    },
    after=r"[,;|] ?|(?<=[0-9)\]*'’.]) (?=(?-i:[A-Z#]))",
)
AC = re.compile(r"\b(?:AC|armou?r class):? ?-?[0-9]", re.IGNORECASE)
_FIRST_FIGURE = re.compile(
    r"\b(?:AC|armou?r class|HD|hit dice|MV|move(?:ment)?|hp|hit points):? ?-?[0-9½]", re.IGNORECASE
)
_COUNT = re.compile(r"^([0-9]+(?:d[0-9]+)?) ?[x×]? | ?(?:[x×] ?([0-9]+)|\(([0-9]+(?:d[0-9]+)?)\))$")
# A class and level before the figures, as in "(MU 3, AC 9".
_RANK = re.compile(
    r"(?:\(|[:,-] )(?:[A-Za-z][A-Za-z -]{0,20}?(?P<level>[1-9][0-9]?)"
    r"|(?P<first>[1-9][0-9]?)(?:st|nd|rd|th)[ -]level [A-Za-z-]+)[,;:)]+ ?$"
)
# What ends a sentence of several words: some who are counted, or a proper name.
_LAST_NAMED = re.compile(
    r"(?<= )[0-9]+(?:d[0-9]+)? [^0-9,]{1,40}$"
    r"|(?<=[a-z,] )(?<!the )(?<!of )[A-Z][\w'-]+(?: [A-Z][\w'-]+)*$"
    r"|(?<= )(?:(?<= a )|(?<= an ))[a-z-]+(?: [a-z-]+)?$"
)
_IS_PROSE = re.compile(r" (?!of |the )[a-z0-9]")
_FULL_STOP = re.compile(r"(?<!\bNo)(?<!\bvs)(?<!\bft)\. (?=[A-Z])(?![^()]*\))")
_BARE_FIGURES = ("ac", "hit_dice", "hp", "thac0", "attack_bonus", "saves", "morale", "xp")
_UNKNOWN = re.compile(r"[,;] (?![^()]*\)|[WPBS][a-z]* ?[0-9])([A-Za-z].*)")
_TRAIT = re.compile(r"([A-Z][^.:]{1,40})[:.] (.+)")


def _first_figure(text: str) -> re.Match[str] | None:
    """Those in a bracket that closes before the AC are someone else's."""
    ac = AC.search(text)
    before = text[: ac.start()] if ac else ""
    blanked = re.sub(r"\([^()]*\)", lambda bracket: " " * len(bracket[0]), before)
    return _FIRST_FIGURE.search(blanked + text[len(before) :])


def name_before(line: Line) -> str:
    """From "3 Mire Gnats: AC 7". Empty if the line starts with its figures."""
    found = _first_figure(line.text)
    before = _RANK.sub("", line.text[: found.start()]).strip(" :(-,.[") if found else ""
    name = re.split(r"[.!?:] ", before)[-1]
    bold = (words.strip(" :.,") for words in line.bold)
    if marked := next((words for words in bold if words and name.endswith(words)), ""):
        counted = re.search(rf"\b[0-9]+(?:d[0-9]+)? (?:[x×] )?{re.escape(marked)}$", name)
        name = counted[0] if counted else marked
    elif len(name.split()) > 4 and _IS_PROSE.search(name) and (counted := _LAST_NAMED.search(name)):
        name = counted[0]
    elif len(name.split()) > 6:
        return line.lead.strip(" :.") if before.startswith(line.lead) else ""
    count = _COUNT.search(name)
    name = _COUNT.sub("", name)
    name = singular(name) if count and "".join(count.groups("")) != "1" else name
    return name[:1].upper() + name[1:]


def fields(lines: list[Line], remarks: list[str]) -> dict[str, Any]:
    """From the line with its first figure, and those below."""
    start = _first_figure(lines[0].text)
    at = start.start() if start else 0
    text, rest = lines[0].text[at:], lines[1:]
    while rest and (_LABELS.starts(rest[0].text) or not (rest[0].opens or text.endswith("."))):
        line = rest.pop(0)
        text = f"{text}; {line.text}" if _LABELS.starts(line.text) else joined(text, line.text)
    after, before = "", lines[0].text[:at]
    if before.count("(") > before.count(")"):  # In the middle of a sentence.
        closed = re.match(r"(?:[^()]|\([^()]*\))*", text)
        text, rest = closed[0] if closed else text, []
    elif (stop := _FULL_STOP.search(text)) and not _LABELS.starts(text[stop.end() :]):
        text, after = text[: stop.start()], text[stop.end() :]
    found: dict[str, Any] = {"layout": "bx"}
    traits = [_trait(after)] if after else []
    for key, value in _LABELS.split(text):
        if key in _BARE_FIGURES and (more := _UNKNOWN.search(value)):
            remarks.append(f"{quoted(more[1])} was not understood, and is kept as words.")
            traits.append(["Note", more[1]])
            value = value[: more.start()]
        if key == "special":
            traits.append(["Special", value])
        elif key in found:
            remarks.append(f"it gives its {key.replace('_', ' ')} twice, and the first is taken.")
        else:
            found[key] = value.rstrip(".")
    if rank := _RANK.search(before):
        found.setdefault("hit_dice", rank["level"] or rank["first"])
    for line in rest:
        if not (line.is_item or line.lead or line.text[0] in "▶►"):
            break
        traits.append(_trait(line.text.lstrip("▶► ")))
    return found | {"traits": traits}


def _trait(text: str) -> list[str]:
    found = _TRAIT.fullmatch(text)
    return [*found.groups()] if found else ["Note", text]
