"""Reading the words of a referee's command, and sending it."""

from collections.abc import Mapping
from typing import Any

from crawler.core.errors import InputError
from crawler.core.geometry import distance
from crawler.frontend import referee, rulings
from crawler.frontend.referee import RefereeTarget
from crawler.headless.plain import parsing
from crawler.headless.plain.game import PlainGame
from crawler.headless.plain.vocabulary import means
from crawler.text import formatting
from crawler.text.catalogue import t
from crawler.text.matching import best_first

MOST_GUESSES = 5


class RefereeUsageError(InputError):
    """The words do not fit the command, whose form is then read out."""


def one_of(text: str, names: Mapping[str, str]) -> str:
    """The id that the words give, by itself or by its name."""
    if not parsing.keywords(text):
        raise RefereeUsageError
    if text.lower() in names:
        return text.lower()
    found = parsing.matching(text, names, lambda key: names[key])
    if len(found) == 1:
        return found[0]
    guesses = found or best_first(text, ((key, name, "") for key, name in names.items()))
    if not guesses:
        raise InputError(t("plain.no_match", words=text))
    raise InputError(
        t("plain.did_you_mean", words=t("plain.or").join(names[key] for key in guesses[:MOST_GUESSES]))
    )


def target_named(game: PlainGame, text: str) -> RefereeTarget:
    """The nearest who answers to the words, seen or not."""
    if not text:
        raise RefereeUsageError
    leader_at = game.now.situation.leader_at
    targets = sorted(
        referee.targets(game.session, secrets=True), key=lambda each: distance(each.who.at, leader_at)
    )
    found = parsing.matching(text, targets, lambda target: game.name_of(target.who))
    if not found:
        raise InputError(t("plain.pack.nobody", words=text))
    return found[0]


def send(game: PlainGame, verb: str, **fields: Any) -> None:
    """What it tells the referee alone is read out even while secret rolls are not."""
    game.send({"do": f"ref.{verb}", **fields})
    for event in rulings.hidden_news(game.session):
        game.console.say(t("plain.ref.secret", text=formatting.log_line(event)))


def on_or_off(text: str) -> bool:
    if not (means(text, "on") or means(text, "off")):
        raise RefereeUsageError
    return means(text, "on")


def show_secret_rolls(game: PlainGame, text: str) -> None:
    on = on_or_off(text)
    game.live.show_secret_rolls(on=on)
    game.console.say(t("plain.ref.rolls", state=t("referee.on" if on else "referee.off")))
