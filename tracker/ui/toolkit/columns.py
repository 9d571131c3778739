"""How a screen's width is shared between its list and its panes."""

TWO_COLUMNS = 76
PANE_WIDTH = 34


def list_width(width: int) -> int:
    return width if width < TWO_COLUMNS else max(47, min(54, width - 45), min(62, width * 2 // 5))
