class InputError(Exception):
    """A fault in something the user supplied. The message is fit to show as it stands."""
