"""QR codes for a terminal."""

from functools import lru_cache
from itertools import zip_longest


@lru_cache(maxsize=32)
def rows(link: str, on_dark: bool = True, margin: int = 4) -> list[str]:
    """Two squares to a character. On a dark screen, it is the light ones that are drawn."""
    import segno

    code = segno.make_qr(link, error="L")
    drawn = [[bool(dark) != on_dark for dark in row] for row in code.matrix_iter(border=margin)]
    return [
        "".join(" ▀▄█"[upper + 2 * lower] for upper, lower in zip(top, bottom, strict=True))
        for top, bottom in zip_longest(drawn[::2], drawn[1::2], fillvalue=drawn[0])
    ]
