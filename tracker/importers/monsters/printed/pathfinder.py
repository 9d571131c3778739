"""A printed Pathfinder 1e stat block."""

import re
from typing import Any

from tracker.importers.monsters.printed.labels import Labels
from tracker.importers.monsters.printed.lines import Line, joined
from tracker.notation.text import quoted
from tracker.notation.values import ABILITIES

TITLE = re.compile(r"(.{0,90}?)[ ,(]*\bCR ([0-9]+(?:/[0-9])?)\)?(?: ?/ ?MR [0-9]+)?", re.IGNORECASE)
SECTION = re.compile("defen[cs]es?|offen[cs]e|tactics|statistics|ecology|special abilities", re.I)
KIND = re.compile(
    r"(?:(.{1,40}) )?(fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal) (.+)", re.I
)
_LABELS = Labels(
    {
        "xp": "xp",
        "ini": "init(?:iative)?(?=:? [+-]?[0-9])",
        "senses": "senses",
        "perception": "perception",
        "aura": "aura",
        "ac": "ac|armor class",
        "hp": "hp|hit points",
        "hp_extra": "(?=regeneration [0-9]|fast healing [0-9])[a-z]+(?: healing)?",
        "saves": "fort(?:itude)?",
        "defensive_abilities": "defensive abilities",
        "dr": "dr",
        "immune": "immune",
        "resist": "resist",
        "sr": "sr",
        "weak": "weakness(?:es)?",
        "speed": "speed|spd",
        "melee": "melee",
        "ranged": "ranged",
        "space": "space",
        "reach": "reach(?=:? [0-9])",
        "special_attacks": "special attacks?",
        "stats": "str(?= [0-9-])",
        "bab": r"base at(?:tac)?k\.?",
        "cmb": "cmb",
        "cmd": "cmd",
        "feats": "feats",
        "skills": "skills",
        "languages": "languages?",
        "special_qualities": "sq",
        "unused": "racial modifiers?|environment|organi[sz]ation|treasure|source"
        "|(?:combat |other )?gear"
        "|(?:before|during) combat|morale|base statistics|domains?|bloodline|opposition schools"
        "|d domain spell",
    },
    after="; ?",
)
_CASTER = re.compile(r"[a-z -]*(?:spell-like abilities|spells|extracts)[a-z ]*(\(CL.*)", re.I)
_SPELLS = re.compile(
    r"(constant|at.will|[0-9]+/[a-z]+|[0-9](?:st|nd|rd|th)?(?: \([^()]*\))?) ?[-:]+ ?([a-z].*)",
    re.I,
)
_ABILITY = re.compile(r"([A-Z][^.()]{0,60} ?\((?i:ex|su|sp)\b[^()]*\)):? ?(.*)")


def fields(lines: list[Line], remarks: list[str]) -> dict[str, Any]:
    """From the lines below its name."""
    found: dict[str, Any] = {"layout": "pf1", "spell-like_abilities": [], "special_abilities": []}
    for section, text in _unwrapped(lines):
        if section == "special abilities" or _ABILITY.fullmatch(text):
            ability = _ABILITY.fullmatch(text)
            if ability or not found["special_abilities"]:
                found["special_abilities"].append(
                    [*ability.groups()] if ability else ["Note", text]
                )
            else:
                found["special_abilities"][-1][1] += f" {text}"
        elif section in ("tactics", "ecology"):
            continue
        elif caster := _CASTER.fullmatch(text):
            found["spell-like_abilities"].append(["", caster[1]])
        elif spells := _SPELLS.fullmatch(text):
            found["spell-like_abilities"].append([*spells.groups()])
        elif _LABELS.starts(text):
            for key, value in _LABELS.split(text):
                if key == "hp_extra":
                    value = text.partition(";")[2].strip() or text
                found.setdefault(key, value)
        elif title := TITLE.fullmatch(text):
            found["cr"] = title[2]
        elif "ac" not in found and (kind := KIND.fullmatch(text)) and text[-1] != ".":
            found |= {"alignment": kind[1], "size": kind[2], "type": kind[3]}
        elif "ac" in found and re.search("[0-9]", text):
            remarks.append(f"the line {quoted(text)} was not understood.")
    if seen := re.search(r",? ?Perception ([+-][0-9]+)", found.get("senses", "")):
        found |= {"senses": found["senses"].replace(seen[0], ""), "perception": seen[1]}
    if "saves" in found:
        found["saves"] = f"Fort {found['saves']}"
    if "stats" in found:
        scores = dict(re.findall(r"([a-z]{3}) ([0-9]+)", f"str {found['stats']}".lower()))
        found["stats"] = [scores.get(name, "-") for name in ABILITIES]
    return found


def _unwrapped(lines: list[Line]) -> list[tuple[str, str]]:
    """Each whole line, with the section that it is in."""
    whole: list[tuple[str, str]] = []
    section, has_begun = "", False
    for line in lines:
        text, above = line.text, whole[-1][1] if whole else ""
        if SECTION.fullmatch(text):
            section, has_begun = text.lower(), False
            continue
        is_open = above.count("(") > above.count(")") or above.endswith((",", " or", " and"))
        is_label = _LABELS.starts(text) and (text[0].isupper() or text.startswith("hp"))
        if is_label and above.startswith("Feats"):  # Feats have such names as Ranged Trip.
            is_label = text.startswith(("Skills", "Languages", "SQ", "Combat Gear", "Gear"))
        starts = is_label or any(one.fullmatch(text) for one in (_CASTER, _SPELLS, _ABILITY))
        is_head = not section and (KIND.fullmatch(text) or above.lower().startswith("xp"))
        is_choice = above.lower().startswith(("melee", "ranged")) and text.startswith("or ")
        if has_begun and (is_open or is_choice or not (starts or line.opens or is_head)):
            whole[-1] = section, joined(above, text)
        else:
            whole.append((section, text))
        has_begun = True
    return whole
