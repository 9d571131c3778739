"""The errors that a user sees. Each message names the cause and, where it can, the fix."""


class TrackerError(Exception):
    """A command or file that was not understood, or could not be carried out."""


class Refusal(TrackerError):
    """Something that the rules forbid, and that `force` overrides."""
