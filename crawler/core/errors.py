"""The errors that mean bad input, and not a bug in the game."""

from crawler.core.phrase import Phrase


class InputError(Exception):
    """Something that the user supplied is wrong. The message is ready to show."""


class UnsavedError(InputError):
    """A game has been left with moves that are not in its save."""


class PhraseError(ValueError):
    """Bad data, found by a layer that cannot read `assets/text/`. `catalogue.reason` puts it into words.

    It is a `ValueError` so that msgspec reports one raised by a record's `__post_init__` as invalid data.
    """

    def __init__(self, phrase: Phrase) -> None:
        super().__init__(phrase)
        self.phrase = phrase
