"""A pasted stat block: what was understood of it, until Enter adds it."""

from tracker.commands.requests import LibraryChange, Request
from tracker.commands.words import quote
from tracker.errors import TrackerError
from tracker.importers.reading.intake import ImportResult
from tracker.importers.signs import may_hold_stat_block, without_colours
from tracker.notation.plurals import counted
from tracker.notation.text import listed, printable
from tracker.ui.gm.controller import GmController
from tracker.ui.toolkit.lines import Line, paragraphs, titled
from tracker.ui.toolkit.picker import Pager
from tracker.views import stat_block

MAX_PASTE = 200_000


def offer(gm: GmController, text: str) -> bool:
    """Whether the text holds a stat block, which is then shown."""
    if text.lstrip().startswith(":") or not may_hold_stat_block(text):
        return False
    if len(text) > MAX_PASTE:
        raise TrackerError(f"That is over {MAX_PASTE:,} characters. Save it, and import the file.")
    from tracker.importers.stat_blocks import read_stat_blocks

    bestiary, game = gm.session.library.bestiary, gm.state.rules.game.name
    result = read_stat_blocks(without_colours(text), "The paste", bestiary, game)
    if result.monsters:
        gm.mode = Pasted(gm, result)
    elif result.left_out and "\n" in text.strip():  # One line may well be a command.
        raise TrackerError(printable(result.left_out[0]))
    return bool(result.monsters)


class Pasted(Pager):
    def __init__(self, gm: GmController, result: ImportResult) -> None:
        super().__init__(gm, self._lines)
        self.gm, self.result = gm, result
        first, *others = result.monsters
        self.joins = not others and first.game == gm.state.rules.game.name
        keys = [("Enter", "add"), ("l", "library only")] if self.joins else [("Enter", "save")]
        self.hints = (*keys, ("j/k", "scroll"), ("Esc", "cancel"))

    def _lines(self, width: int) -> list[Line]:
        rules, bestiary = self.gm.state.rules, self.gm.session.library.bestiary
        doubts = [*self.result.notes, *(f"Left out: {line}" for line in self.result.left_out)]
        blocks: list[Line] = []
        for monster in self.result.monsters:
            if monster.game != rules.game.name:
                doubts.append(f"{monster.name} is for {monster.game}, and will not appear here.")
            elif bestiary.get(monster.game, monster.name):
                doubts.append(f"This takes the place of the {monster.name} in your library.")
            blocks += titled(stat_block.lines(monster, rules), width)
        return [*paragraphs([*map(printable, doubts)], width, "bad"), *blocks]

    def press(self, key: str) -> None:
        if key == "enter" or (key == "l" and self.joins):
            self._save(joins=self.joins and key == "enter")
        elif key in ("j", "k", "down", "up", " ", "pagedown", "pageup", "home", "end"):
            super().press(key)

    def _save(self, joins: bool) -> None:
        monsters = self.result.monsters
        said = f"Saved in your library: {listed(one.name for one in monsters)}."
        self.gm.mode = None
        line = f"paste {counted(len(monsters), 'stat block')}"
        self.gm.run(Request(LibraryChange([said], monsters), line))
        if joins:
            rolled = " hp=roll" if self.gm.settings.roll_monster_hp else ""
            self.gm.run(f"add {quote(monsters[0].name)}{rolled}")
