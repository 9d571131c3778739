"""A range such as 2-8, which older books write for dice."""

_USUAL_SIDES = (4, 6, 8, 10, 12, 20)


def dice_for_range(low: int, high: int) -> str:
    """Several of a usual die where those fit, and otherwise one die with an even spread."""
    if low == 1 or (low and high in (low * sides for sides in _USUAL_SIDES)):
        return f"{low}d{high // low}"
    return f"1d{high - low + 1}{low - 1:+}"
