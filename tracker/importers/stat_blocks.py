"""All the stat blocks in a note or a piece of text, of whichever kind."""

import re

from tracker.content.monsters.bestiary import Bestiary
from tracker.errors import TrackerError
from tracker.importers.monsters import obsidian, obsidian_notes
from tracker.importers.reading.intake import ImportResult, Intake
from tracker.importers.reading.record import Record
from tracker.importers.signs import may_be_printed
from tracker.notation.text import fold, tidy
from tracker.notation.values import GameName

MAX_PRINTED = 2_000_000


def read_stat_blocks(text: str, source: str, bestiary: Bestiary, game: GameName) -> ImportResult:
    """The monsters found, with what was left out or only partly read. Nothing is saved."""
    intake = Intake(bestiary, game)
    obsidian.read(records_in(text, source, "", intake) or [], intake)
    return intake.result()


def records_in(text: str, source: str, title: str, intake: Intake) -> list[Record] | None:
    """None if it has no stat block, not even a broken one. `title` names a lone, nameless one."""
    text = re.sub("\r\n?", "\n", text) if "\r" in text else text
    text = text.replace("\xa0", " ")
    faults = len(intake.left_out)
    records, rest = obsidian_notes.stat_blocks(text, source, intake)
    if not may_be_printed(rest):
        return records
    broken = len(intake.left_out)
    try:
        printed = _printed(rest, source, title, intake)
    except TrackerError as error:
        intake.left_out.append(f"{source}: {error}")
        printed = []
    if records:
        del intake.left_out[broken:]  # Figures beside a block mostly repeat it.
    merged = _merged(records or [], printed)
    return merged if merged or len(intake.left_out) > faults else records


def _printed(text: str, source: str, title: str, intake: Intake) -> list[Record]:
    if len(text) > MAX_PRINTED:
        raise TrackerError(f"it is over {MAX_PRINTED:,} characters, the limit for printed blocks.")
    from tracker.importers.monsters.printed import finding  # Only printed blocks pay for it.

    front = obsidian_notes.FRONT_MATTER.match(text)
    text = "\n" * front[0].count("\n") + text[front.end() :] if front else text
    found = finding.records_in(text, source, title, intake)
    rating = re.search(r"(?mi)^cr: *[\"']?([0-9/.]+)", front[1]) if front else None
    if rating and len(found) == 1:
        return [found[0].part({"cr": rating[1]} | found[0].data, "it")]
    return found


def _merged(records: list[Record], printed: list[Record]) -> list[Record]:
    """Notes often give a few figures for the plugin, and print the whole monster below."""
    whole = {fold(tidy(one.text("name"))): one for one in printed}
    merged = []
    for record in records:
        twin = whole.pop(fold(tidy(str(record.get("name")))), None)
        if twin and "actions" not in record:
            fields = twin.data | record.data
            if twin.text("hp").partition(" ")[0] == record.get("hp"):
                fields["hp"] = twin.get("hp")  # The same, with its dice.
            record = Record(fields, record.place, twin.remarks)
        merged.append(record)
    names = {fold(tidy(str(record.get("name")))) for record in records}
    return merged + [one for one in printed if fold(tidy(one.text("name"))) not in names]
