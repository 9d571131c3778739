"""Pictures of the real app, as SVG.

python -m scripts.screenshot          the README's, as docs/screenshot.svg
python -m scripts.screenshot FOLDER   every main screen, in every theme, at three sizes
python -m scripts.screenshot FOLDER dark   the same, in the themes that are named
"""

import argparse
import asyncio
import os
import re
import tempfile
from pathlib import Path

from tests.support.scenes import LIVE_SCENES, SCENES, SIZES, scene
from tracker.ui.app import TrackerApp
from tracker.ui.toolkit import themes
from tracker.web import background


async def picture(name, theme, size):
    controller = scene(name, theme)
    app = TrackerApp(controller)
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        svg = app.export_screenshot(title="tracker")
    controller.close()
    for campaign in [*background.running]:
        background.stop(campaign)
    # Rich's template fetches a web font. The reader's own fixed-width one will do.
    svg = re.sub(r"@font-face \{.*?\}\s*", "", svg, flags=re.DOTALL)
    return svg.replace("Fira Code,", "DejaVu Sans Mono, Menlo, Consolas,")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("themes", nargs="*")
    options = parser.parse_args()
    wanted = {Path(__file__).parents[1] / "docs" / "screenshot.svg": ("fight", "dark", (100, 26))}
    if options.folder:
        wanted = {
            options.folder / f"{name}-{theme}-{size[0]}.svg": (name, theme, size)
            for name in SCENES | LIVE_SCENES
            for theme in options.themes or themes.files()
            for size in SIZES
        }
    with tempfile.TemporaryDirectory() as home:
        os.environ["TRACKER_HOME"] = home  # A scene may save a campaign.
        for path, details in wanted.items():
            path.parent.mkdir(exist_ok=True)
            path.write_text(asyncio.run(picture(*details)), "utf-8")


if __name__ == "__main__":
    main()
