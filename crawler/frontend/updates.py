"""Asking what a game could take from its author's corrections."""

from typing import TYPE_CHECKING

from crawler.session.session import Session

if TYPE_CHECKING:
    from crawler.authoring.updating.proposals import Proposal


def propose(session: Session, adventure: str = "") -> "Proposal":
    """Changes nothing. With no name or path, the adventure is looked for."""
    # Imported late, because the checker would slow every start.
    from crawler.authoring.updating import proposals

    return proposals.propose(session, adventure)
