"""The failure that is the user's to mend, as opposed to a bug."""


class UsageError(Exception):
    """Wrong arguments, config or surroundings. The message is shown as it stands and the status is 2."""
