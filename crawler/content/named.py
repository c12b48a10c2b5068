"""The name and description that items and monsters have in common."""

from crawler.core.records import Record


class Named(Record, kw_only=True):
    name: str
    plural: str = ""
    """If an author leaves it out, `text/plurals.py` supplies it as the content is loaded."""
    text: str = ""
