"""A party as a spreadsheet saves it: a header, and a row for each character."""

import csv
import io
import re
from functools import partial

from tracker.library.readers import figures
from tracker.library.readers.classes import hit_dice_in, hit_dice_of, levels_in
from tracker.library.readers.intake import Intake
from tracker.library.readers.party_columns import SAVES, columns_of, meaning
from tracker.library.readers.record import Record, is_blank, whole
from tracker.rules.errors import TrackerError
from tracker.rules.monster import Sheet
from tracker.rules.text import counted, listed, quoted, tidy
from tracker.rules.values import ABILITIES, Ability, GameName

Rows = list[tuple[int, list[str]]]  # The cells of each row that is not empty, and its number.

MAX_TITLE_ROWS = 20
_TOTALS = re.compile(r"(?:party |grand |sub)?(?:totals?|sum|average|avg):?", re.IGNORECASE)


def read(text: str, source: str, intake: Intake) -> None:
    rows = _from_header(text, source)
    (_, header), body = rows[0], rows[1:]
    columns = columns_of(header, source)
    pairs = zip(header, columns, strict=True)
    if unread := [quoted(heading) for heading, column in pairs if heading and not column]:
        intake.notes.append(f"{source}: not read: {listed(unread)}.")
    for number, cells in body:
        if cells == header:
            continue
        fields = {column: cell for column, cell in zip(columns, cells, strict=False) if column}
        record = Record(fields, f"{source}, row {number}")
        if fault := _misfit(cells, header) or _not_a_character(record):
            intake.leave_out(record, fault)
        else:
            intake.take(record, partial(_sheet, game=intake.game))


def _from_header(text: str, source: str) -> Rows:
    """The rows from the header on, split by whichever mark gives the most known headings."""
    top = "\n".join(text.lstrip()[:100_000].splitlines()[: 10 * MAX_TITLE_ROWS])
    tries = [
        (_known(cells), -at, mark)
        for mark in ",;\t|"
        for at, (_, cells) in enumerate(_split(top, mark, source)[:MAX_TITLE_ROWS])
    ]
    known, above, mark = max(tries, key=lambda one: one[:2], default=(0, 0, ""))
    if not known:
        raise TrackerError(
            f"{source} has no header with a name column, so its columns are ambiguous. "
            "Add a first row that says what each is, such as: name,initiative bonus,ac,max hp"
        )
    return _split(text, mark, source)[-above:]


def _known(cells: list[str]) -> int:
    meanings = set(map(meaning, cells)) - {""}
    return len(meanings) if meanings & {"name", "player"} else 0


def _split(text: str, mark: str, source: str) -> Rows:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=mark, skipinitialspace=True)
    try:
        rows = [[_cell(cell) for cell in row] for row in reader]
    except csv.Error as error:
        raise TrackerError(f"{source}, row {reader.line_num} cannot be read: {error}.") from None
    return [(number, cells) for number, cells in enumerate(rows, 1) if "".join(cells).strip("-: ")]


def _cell(text: str) -> str:
    """A cell without the marks that keep a spreadsheet from reading it as a formula."""
    return re.sub(r"""^="(.*)"$|^['=](?=[0-9+-])""", r"\1", tidy(text))


def _misfit(cells: list[str], header: list[str]) -> str:
    if not any(cells[len(header) :]):
        return ""
    return (
        f"it has {counted(len(cells), 'cell')} under {counted(len(header), 'heading')}. "
        "Put quotes around text that has a comma in it."
    )


def _not_a_character(record: Record) -> str:
    name = record.text("name")
    if _TOTALS.fullmatch(name):
        return "it is a total, not a character."
    if len(record.data) == 1 and name.startswith("#"):
        return "it is a comment, not a character."
    return ""


def _sheet(record: Record, game: GameName) -> Sheet:
    hp, max_hp = _hit_points(record)
    hit_dice = hit_dice_in(record.text("hit dice"), level := _level(record))
    if not hit_dice and game == "5e":
        hit_dice = hit_dice_of(record.text("class"), level)
    scores, bonus = _scores(record), record.number("initiative bonus")
    if bonus is None and "dex" in scores and game == "5e":
        bonus = figures.dex_modifier(scores)
    return Sheet(
        name=record.text("name"),
        max_hp=max_hp,
        hp=hp,
        ac=record.number("AC"),
        bonus=bonus,
        level=level,
        hit_dice=hit_dice,
        scores=scores,
        saves=figures.saves_from((save, record.get(f"{save} save")) for save in SAVES),
        defences=figures.defences_from(record, map(record.text, figures.DEFENCE_KEYS)),
        note=record.text("note"),
    )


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
