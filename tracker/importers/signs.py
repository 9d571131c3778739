"""Quick tests of what a text may hold, which need no parser."""

import re

_AC = re.compile(r"(?:ac|armou?r class)\b[\s*_:|]{0,40}(?:-?[0-9]|hp|hit points)")
_HEALTH = re.compile(r"\b(?:hp|hd|hit points|hit dice)\b")
_PLUGIN = re.compile(r"(?:```|~~~) ?statblock|^statblock:", re.MULTILINE | re.IGNORECASE)
# What a terminal's colours leave in copied text, also as JSON spells it.
_COLOURS = re.compile(r"(?:\x1b|(?<!\\)\\u001[bB])\[[0-9;]*m")


def may_be_printed(text: str) -> bool:
    text = text.lower()
    return bool(_AC.search(text) and _HEALTH.search(text))


def may_hold_stat_block(text: str) -> bool:
    return bool(_PLUGIN.search(text)) or may_be_printed(text)


def without_colours(text: str) -> str:
    return _COLOURS.sub("", text) if "\x1b" in text or "\\u001" in text else text
