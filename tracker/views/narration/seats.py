"""What players read of a save that they have made themselves."""

from msgspec.structs import replace

from tracker.model.events.seats import SaveShown
from tracker.views.narration.story import Story, narrates


@narrates
def _(story: Story, event: SaveShown) -> None:
    """Without its DC or its sum, which a secret effect may have changed."""
    rolled, faces = event.save, ", ".join(map(str, event.faces))
    die, result = faces and f" (d20: {faces})", "saved" if rolled.saved else "failed"
    public = f"{rolled.creature.label}: {rolled.save.ability.title()} save{die}, {result}."
    story.entries[-1] = replace(story.entries[-1], public=public)
