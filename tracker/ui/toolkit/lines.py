"""Lines of styled text, and fitting them to a width. Nothing here is ever read as markup."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rich.cells import cell_len, chop_cells, set_cell_size

from tracker.notation.text import printable

Span = tuple[str, str]  # Text, and the theme's styles for it with spaces between.
Line = tuple[Span, ...]
# A divider in the first row and in later ones, by whether a rule meets it from the left and right.
_JOINTS = {
    (False, False): ("│", "│"),
    (True, False): ("┐", "┤"),
    (False, True): ("┌", "├"),
    (True, True): ("┬", "┼"),
}


def width_of(line: Iterable[Span]) -> int:
    return sum(cell_len(text) for text, _ in line)


def clip(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def whole_words(text: str, width: int) -> str:
    """As many as fit. A number is neither cut short nor parted from its unit."""
    if cell_len(text) <= width:
        return text
    kept = re.sub(r"(^| )(DC|[0-9]+)$", "", clip(text, width).rpartition(" ")[0])
    return kept and f"{kept.rstrip(',')} …"


def pad(text: str, width: int) -> str:
    return set_cell_size(clip(text, width), width)


@lru_cache(maxsize=2048)
def fit(line: Line, width: int, under: str = "") -> Line:
    """Exactly this wide and safe to paint, with the style `under` beneath all of it."""
    fitted, left = [], width
    for text, style in line:
        if left > 0 and (shown := clip(printable(text), left) if text.strip(" ") else text[:left]):
            fitted.append((shown, f"{under} {style}" if under else style))
            left -= cell_len(shown)
    return (*fitted, (" " * left, under)) if left > 0 else tuple(fitted)


def plain(text: str, style: str = "") -> Line:
    return ((f" {text}", style),)


@lru_cache(maxsize=1024)
def wrap(line: Line, width: int, indent: int = 1) -> tuple[Line, ...]:
    """Broken at spaces, with a margin of one and later lines indented further."""
    width = max(width, indent + 4)
    rows: list[list[Span]] = [[(" ", "")]]
    used = 1
    for text, style in line:
        for word in re.findall(r"[^ ]+ *| +", printable(text)):
            bare = word.rstrip()
            long = cell_len(bare) > width - 1 - indent
            for part in chop_cells(word, width - 1 - indent) if long else [word]:
                if used + cell_len(part.rstrip()) > width:
                    rows.append([(" " * (1 + indent), "")])
                    used = 1 + indent
                _append(rows[-1], part, style)
                used += cell_len(part)
    return tuple((*row[:-1], (row[-1][0].rstrip(), row[-1][1])) for row in rows)


def _append(row: list[Span], text: str, style: str) -> None:
    if row[-1][1] == style:
        row[-1] = (row[-1][0] + text, style)
    else:
        row.append((text, style))


def paragraphs(texts: Iterable[str], width: int, style: str = "") -> list[Line]:
    """Where there are several, a hanging indent tells them apart."""
    texts = list(texts)
    indent = int(len(texts) > 1 and "" not in texts)
    return [row for text in texts for row in wrap(((text, style),), width, indent)]


def joined(spans: Iterable[Span], between: str = " ") -> Line:
    return tuple(part for span in spans for part in ((between, ""), span))[1:]


def strip(spans: Iterable[Span], width: int) -> Line:
    """Those that fit, in order. One that is cut short could show a wrong number."""
    line: Line = ()
    for span in spans:
        longer = (*line, (" │ ", "dim") if line else (" ", ""), span)
        line = longer if width_of(longer) <= width or not line else line
    return line


def rule(width: int, title: str = "", detail: str = "", style: str = "title") -> Line:
    words: Line = ((f" {clip(title, width - 4)} ", style),) if title else ()
    while detail and width_of(words) + cell_len(detail) + 2 > width:
        detail = detail.rpartition(" · ")[0]
    words += ((f"{detail} ", "dim"),) if detail else ()
    return (("─", "rule"), *words, ("─" * (width - 1 - width_of(words)), "rule"))


def titled(texts: Sequence[str], width: int) -> list[Line]:
    """The first text is the title of the rest."""
    return [rule(width, texts[0]), *paragraphs(texts[1:], width)]


def bar(hp: int, maximum: int, width: int, style: str) -> Line:
    """Empty only at zero, and full only when unhurt."""
    filled = max(1, min(width - 1, round(hp * width / (maximum or 1))))
    if hp <= 0 or hp >= maximum > 0:
        filled = width if hp > 0 else 0
    return (("━" * filled, style), ("─" * (width - filled), "rule"))


def at_most(lines: Sequence[Line], height: int, key: str = "") -> list[Line]:
    """`key` is the one that shows the rest."""
    if len(lines) <= height:
        return list(lines)
    more = plain(f"… {len(lines) - height + 1:,} more lines{key and f': {key}'}", "dim")
    return [*lines[: height - 1], more] if height > 1 else list(lines[: max(0, height)])


def block(lines: Sequence[Line], width: int, height: int) -> list[Line]:
    return [fit(lines[y] if y < len(lines) else (), width) for y in range(height)]


def side_by_side(columns: Sequence[tuple[Sequence[Line], int]], height: int) -> list[Line]:
    rows = zip(*(block(lines, width, height) for lines, width in columns), strict=True)
    lines = []
    for y, (line, *others) in enumerate(rows):
        for other in others:
            at_top, below = _JOINTS[line[-1][1] == "rule", other[0][1] == "rule"]
            line += ((below if y else at_top, "rule"), *other)
        lines.append(line)
    return lines


def closing_rule(above: Line) -> Line:
    """A rule that meets the dividers of the line above it."""
    meets = (
        ("┴" if style == "rule" and text in "│┤├┼" else "─" * cell_len(text))
        for text, style in above
    )
    return (("".join(meets), "rule"),)


def packed(items: Iterable[Line], width: int) -> list[Line]:
    """As many whole items to a line as fit."""
    rows: list[Line] = []
    for item in items:
        if not rows or width_of(rows[-1]) + width_of(item) > width:
            rows.append(())
        rows[-1] += item
    return rows


def window(top: int, chosen: int, count: int, height: int) -> int:
    """The first row to show. It jumps by half a page, since each scroll repaints every row."""
    if not top <= chosen < top + height:
        top = chosen - height // 2
    return max(0, min(top, count - height))
