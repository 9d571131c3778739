"""Pictures of the real app, as SVG.

python -m scripts.screenshot          the README's, as docs/screenshot.svg
python -m scripts.screenshot FOLDER   every main screen, in every theme, at three sizes
"""

import asyncio
import re
import sys
from pathlib import Path

from tests.support.scenes import SCENES, SIZES, scene
from tracker.ui.app import TrackerApp
from tracker.ui.toolkit import themes


async def picture(name, theme, size):
    app = TrackerApp(scene(name, theme))
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        svg = app.export_screenshot(title="tracker")
    # Rich's template fetches a web font. The reader's own fixed-width one will do.
    svg = re.sub(r"@font-face \{.*?\}\s*", "", svg, flags=re.DOTALL)
    return svg.replace("Fira Code,", "DejaVu Sans Mono, Menlo, Consolas,")


def main():
    wanted = {Path(__file__).parents[1] / "docs" / "screenshot.svg": ("fight", "dark", (100, 26))}
    if len(sys.argv) > 1:
        wanted = {
            Path(sys.argv[1], f"{name}-{theme}-{size[0]}.svg"): (name, theme, size)
            for name in SCENES
            for theme in themes.files()
            for size in SIZES
        }
    for path, details in wanted.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(asyncio.run(picture(*details)), "utf-8")


if __name__ == "__main__":
    main()
