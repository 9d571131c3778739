"""Writing monsters and spells as the TOML that a GM edits, and that the packs hold."""

from typing import Any

import msgspec

from tracker.content.library import short_forms, toml_lines
from tracker.content.library.monster_toml import DEFENCES
from tracker.model.action import Action, Spell
from tracker.model.entries import Entry
from tracker.model.monster import Monster
from tracker.notation.defences import read_defences

# The keys of a file's first part, each with an example for when it is unset, and a remark.
_GUIDE = {
    "name": ("", ""),
    "game": ("", '"5e", "5e-2024", "pf1" or "bx"'),
    "hp": ("", ""),
    "hit-dice": ('"2d8+2"', "for rolled HP"),
    "ac": ("12", "ascending, in every game"),
    "bonus": ("2", "to initiative; else from dex"),
    "cr": ('"1/2"', ""),
    "xp": ("100", "else from cr, in 5e"),
    "level": ("2", "Hit Dice, in B/X"),
    "morale": ("8", "in B/X"),
    "size": ('"Medium"', ""),
    "type": ('"undead"', ""),
    "speed": ('"30 ft."', ""),
    "senses": ('"darkvision 60 ft."', ""),
    "languages": ('"Common, Goblin"', ""),
    "environments": ('["forest", "cave"]', "to find it by"),
    "resist": ('"cold; nonmagical"', 'also "fire 10" or "5/magic"'),
    "immune": ('"poison"', ""),
    "vuln": ('"radiant"', ""),
    "condition-immune": ('"charmed, poisoned"', ""),
    "legendary-actions": ("3", "a round"),
    "legendary-resistances": ("3", "a day"),
}
_TABLES = {
    "scores": "{ str = 10, dex = 14, con = 12 }",
    "saves": "{ dex = 4 }",
    "skills": "{ stealth = 6 }",
    "figures": "{ dc = 13 }",
    "regeneration": '{ amount = 10, stopped-by = ["fire"], from-zero = true }',
}
_ACTION_GUIDE = """\
# An action needs only its name.
# [[actions]]
# name = "Sting"
# kind = "action"   # or "bonus", "reaction", "legendary", "lair", "trait"
# to-hit = 4
# damage = "1d6+2 piercing plus 2d6 poison (DC 12 con half)"
# save = "DC 13 dex half"
# inflicts = "prone"   # on a failed save
# on-failure = [{ give = "poisoned", lasts = "1h" }]   # in its place; there is on-hit too
# ranged = true
# recharge = 5      # or uses = 3, or cost = 2 for a legendary action
# routine = ["Claw", "Claw"]   # for a multiattack
# range = "reach 10 ft."
# about = "What else it does."

# [[casting]]
# dc = 13
# slots = [4, 2]
# spells = { "at will" = "light", "level 1" = "sleep, shield", "1/day" = "fly" }
"""
_SPELL_GUIDE = """\
# A spell needs only its name. A formula in braces is worked out when it is cast, from slot,
# caster_level, casting (the caster's modifier) and dc. Other keys that you can add:
# kind = "bonus"              # or "reaction"; and time = "1 minute" for a longer one
# attack = "ranged"           # or "melee"; and times = "{slot+1}" for several rays
# damage = "{slot+1}d6 fire"
# save = "dex half"           # against the caster's DC
# on-failure = [{ give = "paralyzed", save-ends = "wis" }]
# heal = "{slot}d8+{casting}"
# effect = { modifiers = [{ to = ["ac"], value = "2" }] }
# lasts = "1m"
# concentration = true
# repeats = true              # it can be used again for nothing while it lasts
# summons = "2 wolves"
# about = "What else it does."
"""


def monster_file(monster: Monster) -> str:
    """A file of its own, which shows the keys that it does not use."""
    table = {"game": monster.game} | _friendly(monster)
    lines = ["# Remove the # before a key to use it."]
    for key, (example, remark) in _GUIDE.items():
        line = toml_lines.line(key, table.pop(key)) if key in table else f"# {key} = {example}"
        lines.append(f"{line:<30} # {remark}" if remark else line)
    lines += [f"# {key} = {example}" for key, example in _TABLES.items() if key not in table]
    return "\n".join([*lines, *_lines(table, ""), "", _ACTION_GUIDE])


def spell_file(spell: Spell) -> str:
    return "\n".join([toml_lines.line("game", spell.game), "", in_a_list(spell), "", _SPELL_GUIDE])


def in_a_list(entry: Entry) -> str:
    """As a pack has it, without its game."""
    if isinstance(entry, Monster):
        table = _friendly(entry)
        table.pop("game", None)
        return "\n".join(["[[monster]]", *_lines(table, "monster.")])
    table = short_forms.shortened(msgspec.to_builtins(entry))
    table.pop("game", None)
    placing = {key: table[key] for key in table if key not in Action.__struct_encode_fields__}
    in_order = {"name": entry.name, "level": entry.level} | placing | table
    return "\n".join(["[[spell]]", *toml_lines.lines(in_order)])


def _lines(table: dict[str, Any], prefix: str) -> list[str]:
    headed = {key: table.pop(key, ()) for key in ("actions", "casting")}
    lines = toml_lines.lines(table)
    for key, tables in headed.items():
        for inner in tables:
            lines += [*([] if prefix else [""]), f"[[{prefix}{key}]]", *toml_lines.lines(inner)]
    return lines


def _friendly(monster: Monster) -> dict[str, Any]:
    """The monster's table, with short text wherever that reads back as the same thing."""
    table: dict[str, Any] = msgspec.to_builtins(monster)
    # Left out, these two would be worked out afresh.
    table |= {"bonus": monster.initiative_bonus} if "dex" in monster.scores else {}
    table |= {"xp": monster.xp} if monster.cr else {}
    spelt_out = table.pop("defences", {})
    for key in DEFENCES:
        defences = getattr(monster.defences, key)
        text = "; ".join(map(str, defences))
        if text and short_forms.reads_back(read_defences, text, defences):
            table[key] = text
            del spelt_out[key]
    conditions = spelt_out.get("conditions", ())
    if conditions and all(word.islower() and not {",", ";"} & set(word) for word in conditions):
        table["condition-immune"] = ", ".join(spelt_out.pop("conditions"))
    if monster.actions:
        table["actions"] = [short_forms.shortened(action) for action in table["actions"]]
    return table | ({"defences": spelt_out} if spelt_out else {})
