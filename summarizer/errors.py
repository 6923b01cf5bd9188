"""The one exception that is meant for people."""


class YoyakError(Exception):
    """A problem that the user can fix. Its text is shown as it is, so it names the cause and the fix."""
