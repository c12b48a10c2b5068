class InputError(Exception):
    """A fault in something the user supplied. The message is fit to show as it stands."""


class UnsavedError(InputError):
    """A game has been left with moves that are not in its save."""
