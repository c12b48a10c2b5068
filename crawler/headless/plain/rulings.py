"""The referee's rulings, typed after `ref`."""

from collections.abc import Callable

from crawler.core.errors import InputError
from crawler.engine.game import Rejected
from crawler.frontend import rulings
from crawler.frontend.rulings import Choice
from crawler.headless.plain import looking, parsing
from crawler.headless.plain.console import ListItem
from crawler.headless.plain.game import PlainGame
from crawler.headless.plain.referee_words import (
    RefereeUsageError,
    one_of,
    send,
    show_secret_rolls,
    target_named,
)
from crawler.headless.plain.vocabulary import means
from crawler.text.catalogue import sentence, t


def _is_word(word: str, meaning: str) -> bool:
    return word.lower() in t(f"plain.ruling.word.{meaning}").split()


def _without_secret(text: str) -> tuple[bool, str]:
    """Whether the words begin with `secret`, and the rest of them."""
    first, _, rest = text.partition(" ")
    return (True, rest) if means(first, "secret") else (False, text)


def _who_first(game: PlainGame, text: str, *, or_party: bool = False) -> tuple[int, str]:
    """The id of whoever the first words name, 0 being the whole party, and the words that are left."""
    parts = text.split()
    if not parts:
        raise RefereeUsageError
    if or_party and _is_word(parts[0], "party"):
        return 0, " ".join(parts[1:])
    who = target_named(game, parts[0])
    used = 1
    # A name may run to several words, as in "grave rat B".
    while used < len(parts) and parts[used].isalpha():
        try:
            longer = target_named(game, " ".join(parts[: used + 1]))
        except InputError:
            break
        if parts[used].lower() not in game.name_of(longer.who).lower().split():
            break
        who = longer
        used += 1
    return who.who.id, " ".join(parts[used:])


def _choice_first(text: str, choices: list[Choice]) -> tuple[str, str]:
    """The id of what the first words name, and the words that are left. The longest reading is taken."""
    parts = text.split()
    names = {choice.id: choice.name for choice in choices}
    if not parts:
        raise RefereeUsageError
    for used in range(len(parts), 1, -1):
        start = parts[:used]
        if all(word[0].isalpha() for word in start) and parsing.keywords(start[-1]):
            found = parsing.matching(" ".join(start), names, names.__getitem__)
            if len(found) == 1:
                return found[0], " ".join(parts[used:])
    return one_of(parts[0], names), " ".join(parts[1:])


def _number_first(text: str) -> tuple[int, str]:
    number, reason = rulings.number_and_reason(text)
    if number is None:
        raise RefereeUsageError
    return number, reason


def _call(game: PlainGame, text: str) -> None:
    """Such as `secret Aldith climb -1 the chain is greasy`."""
    secret, text = _without_secret(text)
    who, text = _who_first(game, text, or_party=True)
    rolls = rulings.rolls_to_call(game.session, who)
    if not text:
        game.console.say("; ".join(roll.name for roll in rolls))
    roll, text = _choice_first(text, rolls)
    modifier, reason = rulings.number_and_reason(text)
    send(game, "call", who=who, roll=roll, modifier=modifier or 0, reason=reason, secret=secret)


def _roll(game: PlainGame, text: str) -> None:
    if means(text, "on") or means(text, "off"):
        # It is `ref rolls`, shortened.
        show_secret_rolls(game, text)
        return
    secret, text = _without_secret(text)
    dice, reason = rulings.dice_and_reason(text)
    if not dice:
        raise RefereeUsageError
    send(game, "roll", dice=dice, reason=reason, secret=secret)


def _bonus(game: PlainGame, text: str) -> None:
    """Such as `Aldith attack +2 from above`."""
    who, text = _who_first(game, text)
    kind, _, rest = text.partition(" ")
    if kind.lower() not in rulings.BONUS_KINDS:
        kind = "any"
        rest = text
    amount, reason = _number_first(rest)
    send(game, "bonus", who=who, on=kind.lower(), amount=amount, reason=reason)


def _price(game: PlainGame, text: str) -> None:
    actions, reason = _number_first(text)
    send(game, "price", actions=actions, reason=reason)


def _narrate(game: PlainGame, text: str) -> None:
    if not text:
        raise RefereeUsageError
    send(game, "say", text=text)


def _award(game: PlainGame, text: str) -> None:
    who, text = _who_first(game, text, or_party=True)
    first, _, rest = text.partition(" ")
    if _is_word(first, "level"):
        send(game, "award", who=who, level=True, reason=rest)
    else:
        xp, reason = _number_first(text)
        send(game, "award", who=who, xp=xp, reason=reason)


def _edit_sheet(game: PlainGame, text: str) -> None:
    """Such as `Aldith strength 19 anyway`."""
    who, text = _who_first(game, text)
    game.require({"do": "ref.sheet", "who": who, "abilities": {}})
    entries = {entry.part or entry.field: entry for entry in rulings.sheet_entries(game.session, who)}
    if not text:
        game.console.say("; ".join(f"{each.name} {each.text}".strip() for each in entries.values()))
    name, text = _choice_first(text, [Choice(key, entry.name) for key, entry in entries.items()])
    start, _, last = text.rpartition(" ")
    is_waived = _is_word(last, "anyway")
    value = start if is_waived else text
    if not value:
        raise RefereeUsageError
    request = {**rulings.sheet_request(game.session, who, entries[name], value), "exceptional": is_waived}
    reply = game.session.consider(request)
    if isinstance(reply, Rejected) and reply.code == rulings.NEEDS_WAIVING:
        raise InputError(t("plain.ruling.say_anyway", why=sentence(reply.phrase)))
    game.send(request)


def _set_door(game: PlainGame, text: str) -> None:
    """Such as `locked at 20 east`. With no place, it lists the doors to pick from."""
    word, place = parsing.split_aim(text)
    state = one_of(word, {state: t(f"ruling.door.{state}") for state in rulings.DOOR_STATES})
    if place:
        send(game, "door", at=looking.cell_named(game, place), state=state)
        return

    def item(door: rulings.ListedDoor) -> ListItem:
        label = t("plain.pair", name=door.name, text=door.state)
        return ListItem(label, lambda: send(game, "door", at=door.at, state=state))

    doors = rulings.doors(game.session, secrets=True)
    game.console.offer(t("plain.ruling.which_door" if doors else "ruling.no_doors"), list(map(item, doors)))


def _set_flag(game: PlainGame, text: str) -> None:
    flags = rulings.flags(game.session)
    if not flags:
        raise InputError(t("ruling.has_none"))
    if not text:
        states = (f"{flag} {t('referee.on' if is_set else 'referee.off')}" for flag, is_set in flags.items())
        game.console.say("; ".join(states))
    start, _, last = text.rpartition(" ")
    name = start if start and (means(last, "off") or means(last, "on")) else text
    flag = name if name in flags else one_of(name, {flag: flag for flag in flags})
    send(game, "flag", flag=flag, off=bool(start) and means(last, "off"))


def _set_standing(game: PlainGame, text: str) -> None:
    standings = rulings.standings(game.session)
    if not standings:
        raise InputError(t("ruling.has_none"))
    if not text:
        game.console.say("; ".join(f"{each.name} {each.note}" for each in standings))
    faction, text = _choice_first(text, standings)
    points, reason = _number_first(text)
    send(game, "standing", faction=faction, points=points, reason=reason)


COMMANDS: dict[str, Callable[[PlainGame, str], None]] = {
    "call": _call,
    "roll": _roll,
    "bonus": _bonus,
    "price": _price,
    "say": _narrate,
    "award": _award,
    "sheet": _edit_sheet,
    "door": _set_door,
    "flag": _set_flag,
    "standing": _set_standing,
}
