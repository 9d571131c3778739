"""The error that a user sees. Its message names the cause and, where it can, the fix."""


class TrackerError(Exception):
    """A command or file that was not understood, or could not be carried out."""
