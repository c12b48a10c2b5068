"""What a front end asks before it sends one of an adventure's choices: who pays, and whether it is meant."""

from typing import NamedTuple

from crawler.core.phrase import Phrase
from crawler.engine.effects.questions import FINAL
from crawler.engine.effects.typed_words import WordWanted
from crawler.engine.game import Option, Rejected, Request
from crawler.frontend.verb_lists import verb_lists
from crawler.session.session import Session
from crawler.text.catalogue import sentence, t

AUTHORS_VERBS = ("choose", "broach", "answer")
"""The commands that carry out effects which an adventure has written."""
PRICED_VERBS = (*AUTHORS_VERBS, "bribe", "feed", "ask")
"""Those that may ask a price outside town."""


class TooDear(NamedTuple):
    option: Option
    reason: str


def too_dear(session: Session) -> list[TooDear]:
    """The choices of the moment that the party cannot afford, which stay listed with the reason."""
    verbs = verb_lists().everyday if session.ctx.state.home else ()
    found = []
    for option in session.unaffordable_options([*verbs, *PRICED_VERBS]):
        refusal = session.consider(option.command)
        assert isinstance(refusal, Rejected)
        found.append(TooDear(option, sentence(refusal.phrase)))
    return found


def needing_care(session: Session, request: Request) -> Option | None:
    """The option that a request stands for, if there is something to ask before it is sent."""
    if request.get("do") not in (*AUTHORS_VERBS, "retire"):
        return None
    option = session.consider(request)
    if isinstance(option, Option) and (option.quote.lasting_price or by_payer(session, option)):
        return option
    return None


def wants_a_word(session: Session) -> bool:
    """Whether the game is waiting for a password, or the answer to a riddle."""
    return isinstance(session.ctx.state.pending, WordWanted)


def by_payer(session: Session, option: Option) -> list[tuple[str, Option]]:
    """The option as each member would take it, with a line about them. Empty if there is nobody to pick."""
    if len(option.quote.payers) < 2 or option.command.get("who"):
        return []
    found = []
    for payer in option.quote.payers:
        theirs = session.consider(option.command | {"who": payer})
        if isinstance(theirs, Option):
            found.append((_about(session, payer), theirs))
    return found


def _about(session: Session, member_id: int) -> str:
    who = session.ctx.creature(member_id)
    member = next(each for each in session.view().party if each.id == member_id)
    age = session.ctx.rules.age(who)
    return t("price.payer", who=who.name, calling=member.title, hp=who.hp, max_hp=who.max_hp, age=age)


def payer_question(option: Option) -> str:
    return t("price.who_pays" if option.quote.lasting_price else "price.who_does_it")


def price_lines(option: Option) -> list[str]:
    """All that it costs, a sentence to each thing, with what cannot be undone first."""
    quote = option.quote
    # A feature's bare name says where the choice is, and is no part of its price.
    other_terms = [
        term
        for term in quote.detail
        if isinstance(term, Phrase) and term not in (*quote.lasting_price, FINAL)
    ]
    return [t("price.line", price=sentence(term)) for term in (*quote.lasting_price, *other_terms)]
