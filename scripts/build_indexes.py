"""The build's hook, which puts an index of each pack's monsters and spells in the wheel."""

import sys

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Indexes(BuildHookInterface):
    def initialize(self, version, build_data):
        sys.path.insert(0, self.root)
        from tracker.content.library import built_in
        from tracker.model.entries import SHELVES
        from tracker.notation.values import GAMES

        for game in GAMES:
            for shelf in SHELVES:
                built_in.index(game, shelf)
        build_data["artifacts"].append(f"tracker/packs/*/*/{built_in.INDEX}")
