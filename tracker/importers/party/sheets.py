"""A party as a spreadsheet saves it: a header, and a row for each character."""

import re
from functools import partial

from tracker.errors import TrackerError
from tracker.importers.party.classes import classes_in, hit_dice_in, hit_dice_of, levels_in
from tracker.importers.party.columns import SAVES, columns_of
from tracker.importers.party.rows import Row
from tracker.importers.reading import figures
from tracker.importers.reading.intake import Intake
from tracker.importers.reading.record import Record, is_blank, whole
from tracker.model.monster import Figure, Sheet
from tracker.notation.challenge import dex_modifier
from tracker.notation.plurals import counted
from tracker.notation.text import listed, quoted, tidy
from tracker.notation.values import ABILITIES, Ability, GameName
from tracker.packs import game_packs

_TOTALS = re.compile(r"(?:party |grand |sub)?(?:totals?|sum|average|avg):?", re.IGNORECASE)
# A column, its figure, and what to add to it. Of two for one figure, the later stands.
_FIGURES: tuple[tuple[str, Figure, int], ...] = (
    ("Perception", "perception", 10),
    ("passive Perception", "perception", 0),
    ("spell DC", "dc", 0),
    ("touch AC", "touch", 0),
    ("flat-footed AC", "flat-footed", 0),
    ("CMB", "cmb", 0),
    ("CMD", "cmd", 0),
    ("SR", "sr", 0),
    ("THAC0", "thac0", 0),
)


def read(rows: list[Row], source: str, intake: Intake) -> None:
    header, *body = rows
    columns = columns_of(header.cells, [row.cells for row in body], source)
    pairs = zip(header.cells, columns, strict=True)
    if unread := [quoted(heading) for heading, column in pairs if heading and not column]:
        intake.notes.append(f"{source}: not read: {listed(unread)}.")
    for row in body:
        if row.cells == header.cells:
            continue
        cells = list(zip(columns, row.cells, strict=False))
        note = "; ".join(cell for column, cell in cells if column == "note" and cell)
        record = Record(dict(cells) | {"note": note}, f"{source}, row {row.number}")
        if fault := fault_of(row, record.text("name"), len(columns)):
            intake.leave_out(record, fault)
        else:
            intake.take(record, partial(_sheet, game=intake.game))


def fault_of(row: Row, name: str, width: int) -> str:
    if row.runs_on:
        return "a quotation mark is not closed, so the rows after it run into this one."
    if any(row.cells[width:]):
        return (
            f"it has {counted(len(row.cells), 'cell')} under {counted(width, 'heading')}. "
            "Put quotes around text that has a comma in it."
        )
    if _TOTALS.fullmatch(name):
        return "it is a total, not a character."
    if width > 1 and len(row.cells) == 1:
        return "it is a lone cell, and looks like a remark rather than a character."
    return ""


def _sheet(record: Record, game: GameName) -> Sheet:
    hp, max_hp = _hit_points(record)
    hit_dice = hit_dice_in(record.text("hit dice"), level := _level(record))
    classes = classes_in(record.text("class"), record.text("level"), game, record.remarks)
    hit_dice = hit_dice or hit_dice_of(classes, level, game)
    scores, bonus = _scores(record), record.number("initiative bonus")
    if bonus is None and "dex" in scores and game_packs.pack(game).initiative_from_dex:
        bonus = dex_modifier(scores)
    return Sheet(
        name=record.text("name"),
        max_hp=max_hp,
        hp=hp,
        ac=record.number("AC"),
        initiative_bonus=bonus,
        level=level,
        hit_dice=hit_dice,
        scores=scores,
        saves=figures.saves_from((save, record.get(f"{save} save")) for save in SAVES),
        defences=figures.defences_from(record, map(record.text, figures.DEFENCE_KEYS)),
        note=record.text("note"),
        classes=classes,
        figures=_figures(record),
        player="" if is_blank(player := record.text("player")) else tidy(player),
        xp=max(0, _lesser_number(record, "XP") or 0),
    )


def _figures(record: Record) -> dict[Figure, int]:
    found: dict[Figure, int] = {}
    for column, figure, base in _FIGURES:
        number = _lesser_number(record, column)
        if number is not None and (base + number > 0 or figure == "cmb"):
            found[figure] = base + number
    return found


def _lesser_number(record: Record, column: str) -> int | None:
    """A cell such as "15/13" costs only its own figure, and not the character."""
    try:
        return record.number(column)
    except TrackerError:
        record.remarks.append(f"its {column}, {quoted(record.text(column))}, is not read.")
        return None


def _level(record: Record) -> int | None:
    """From its own column, where "3/2" is two classes, or else from "Fighter 3 / Rogue 2"."""
    parts = re.sub(r"(?<=[0-9])(?:st|nd|rd|th)\b", "", record.text("level")).split("/")
    return sum(whole(part, "level") or 0 for part in parts) or levels_in(record.text("class"))


def _hit_points(record: Record) -> tuple[int | None, int | None]:
    """Current and maximum. A plain HP column is whichever of them has no column of its own."""
    plain = "current HP" if "max HP" in record else "max HP"
    found: dict[str, int | None] = {}
    for column, role in (("HP", plain), ("current HP", "current HP"), ("max HP", "max HP")):
        first, *second = re.split("/| of ", record.text(column), maxsplit=1)
        if second:
            found |= {"current HP": whole(first, column), "max HP": whole(second[0], column)}
        elif not is_blank(first):
            found[role] = whole(first, column)
    hp, max_hp = found.get("current HP"), found.get("max HP")
    if hp is not None and max_hp is not None and hp > max_hp:
        raise TrackerError(f"its current HP, {hp}, is above its maximum, {max_hp}.")
    return hp, max_hp


def _scores(record: Record) -> dict[Ability, int]:
    scores = figures.by_ability(record)
    for ability in ABILITIES:
        if record.text(ability).startswith(("+", "-")) and ability in scores:
            raise TrackerError(
                f"{ability} is {quoted(record.text(ability))}, a modifier and not a score. "
                f'Give the score, or head the column "{ability} mod".'
            )
        if ability not in scores and (modifier := record.number(f"{ability} mod")) is not None:
            scores[ability] = 10 + 2 * modifier
    return scores
