"""The Homebrewery's layout marks, as plain Markdown on the same lines."""

import re

_LAYOUT = re.compile(r"\s*(?:\\page|\\column|:+|\{\{(?:pageNumber|footnote)\b.*\}\})\s*")
_OPENS = re.compile(r"\s*\{\{([\w,-]*)[^\s{}]*\s*")


def plain_markdown(text: str) -> str:
    """A `descriptive` box is text to read aloud. A box inside it is not."""
    if "{{" not in text and "\\page" not in text:
        return text
    lines, boxes = [], list[bool]()
    for line in re.split(r"\r\n?|\n", text):
        if opens := _OPENS.fullmatch(line):
            boxes.append("descriptive" in opens[1].split(","))
            lines.append("")
        elif boxes and line.strip() == "}}":
            boxes.pop()
            lines.append("")
        elif _LAYOUT.fullmatch(line):
            lines.append("")
        else:
            if re.match(r"#{1,4} ", line) and any(boxes):  # A box that was never closed ends here.
                boxes.clear()
            lines.append(("> " if boxes and boxes[-1] else "") + re.sub(r" ::(?: |$)", " ", line))
    return "\n".join(lines)
