"""The party's figures at a glance: a row for each character."""

from rich.cells import cell_len

from tracker.model.campaign import Campaign
from tracker.model.creature import Creature
from tracker.rules.creatures import armour, bonuses, spells
from tracker.ui.gm.panes.memory import remembered
from tracker.ui.toolkit.gauges import health_style, use_items
from tracker.ui.toolkit.lines import Line, pad, rule, width_of
from tracker.views import sheet
from tracker.views.phrases.creatures import saves_now
from tracker.views.phrases.rolls import ac_figure

LONGEST_NAME = 16


def table(state: Campaign, width: int, height: int) -> list[Line]:
    party = [c for c in state.creatures.values() if c.pc and not (c.benched or c.dead)]
    shown = party[: max(0, height - 2)]
    if not shown:
        return []
    cells = [_cells(state, character) for character in shown]
    left = min(LONGEST_NAME, max(cell_len(character.name) for character in shown))
    columns, room = {}, width - left - 3
    for heading in dict.fromkeys(h for own in sorted(cells, key=len, reverse=True) for h in own):
        size = max(len(heading), *(len(own.get(heading, "")) for own in cells)) + 2
        if (room := room - size) >= 0:  # A figure that is cut short would be a wrong one.
            columns[heading] = size
    headings = "".join(heading.rjust(size) for heading, size in columns.items())
    rows = [
        rule(width, "Party", f"{len(shown)} of {len(party)}" if shown != party else ""),
        ((" " * (left + 3) + headings, "dim"),),
    ]
    for character, own in zip(shown, cells, strict=True):
        styles = {"HP": health_style(character.hp, character.max_hp)}
        line: Line = (
            (f" {character.tag or '·'} ", "key"),
            (pad(character.name, left), "party"),
            *((own.get(h, "").rjust(size), styles.get(h, "")) for h, size in columns.items()),
            (" ", ""),
        )
        for item in use_items((), spells.other_features(state, character)):
            if width_of((*line, *item)) > width - 2:
                line += ((" …", "dim"),)
                break
            line += item
        rows.append(line)
    return rows


def _cells(state: Campaign, character: Creature) -> dict[str, str]:
    ac = armour.armour_class(state, character)
    cells = {"AC": "" if ac is None else ac_figure(state.rules, ac)}
    cells |= {name: str(figure) for name, figure in sheet.other_acs(state, character).items()}
    cells["HP"] = f"{character.hp}/{character.max_hp}"
    cells |= {
        f"Passive {s[:4].title()}.": str(n) for s, n in sheet.passives(state, character).items()
    }
    return cells | remembered(state, character, _saves_and_dc, None)


def _saves_and_dc(state: Campaign, character: Creature, _: None) -> dict[str, str]:
    cells = {name.title(): figure for name, figure in saves_now(state, character)[0].items()}
    dc = bonuses.spell_dc(state.rules, character)
    return cells | ({"Spell DC": str(dc)} if dc else {})
