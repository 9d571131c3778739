"""Rule sets, monsters and places on disk: the calls that need no campaign."""

from argparse import Namespace

from tracker.cli.printing import say
from tracker.content import rulesets
from tracker.storage import paths


def rules(arguments: Namespace) -> None:
    if arguments.name:
        say(*rulesets.text_of(arguments.name, paths.rules_dir()).splitlines())
        return
    say(*(f"{name:<19} {about}" for name, about in rulesets.offered(paths.rules_dir()).items()))


def monster(arguments: Namespace) -> None:
    from tracker.content.library.printing import monster_file
    from tracker.content.monsters.bestiary import Bestiary

    found = Bestiary(paths.library_path()).find(arguments.game, arguments.name)
    say(*monster_file(found).splitlines())


def spell(arguments: Namespace) -> None:
    from tracker.content.library.printing import spell_file
    from tracker.content.monsters.bestiary import Bestiary

    found = Bestiary(paths.library_path()).spells.find(arguments.game, arguments.name)
    say(*spell_file(found).splitlines())


def locate(arguments: Namespace) -> None:
    places = {
        "campaigns": paths.campaigns_dir(),
        "backups": paths.backups_dir(),
        "library": paths.library_path(),
        "links": paths.links_path(),
        "settings": paths.settings_path(),
        "themes": paths.themes_dir(),
        "rules": paths.rules_dir(),
    }
    say(*(f"{name:<10} {path}" for name, path in places.items()))
