"""The referee's commands: `ref`, `rewind` and `redo`."""

from collections.abc import Callable
from functools import partial

from crawler.core.errors import InputError
from crawler.core.geometry import CELL_FEET
from crawler.frontend import real_dice, referee
from crawler.frontend.referee import CatalogueEntry, RefereeTarget
from crawler.frontend.rulings import die_purposes
from crawler.headless import long_tasks
from crawler.headless.plain import behind_screen, looking, parsing, rulings
from crawler.headless.plain.console import ListItem
from crawler.headless.plain.game import PlainGame
from crawler.headless.plain.referee_words import (
    RefereeUsageError,
    on_or_off,
    one_of,
    send,
    show_secret_rolls,
    target_named,
)
from crawler.headless.plain.vocabulary import means
from crawler.text.catalogue import sentence, t


def _require_referee(game: PlainGame) -> None:
    if game.session.ironman:
        raise InputError(t("refusal.ironman"))
    if not game.launch.referee:
        raise InputError(t("plain.ref.only"))


# Going back and forth


def rewind(game: PlainGame, text: str) -> None:
    def go_back(decisions: int) -> int:
        game.console.wait_for(t("long_task.rewinding"), game.session.prepare_rewind(decisions))
        return game.live.rewind(decisions)

    done = _travel_in_time(game, go_back, text, "referee.no_past")
    game.console.say(t("plain.ref.rewound", n=done))


def redo(game: PlainGame, text: str) -> None:
    def go_forward(decisions: int) -> int:
        before = len(game.session.commands)
        long_tasks.run(t("long_task.redoing"), game.live.redo_by_stages(decisions), game.console.say)
        return len(game.session.commands) - before

    done = _travel_in_time(game, go_forward, text, "referee.no_future")
    game.console.say(t("plain.ref.redone", n=done))


def _travel_in_time(game: PlainGame, travel: Callable[[int], int], text: str, nowhere_to_go: str) -> int:
    _require_referee(game)
    count = parsing.number(text or "1")
    if not count:
        raise InputError(t("referee.not_numbers", text=text))
    done = travel(count)
    game.refresh()
    if not done:
        raise InputError(t(nowhere_to_go))
    game.has_changed = True
    game.confirmation = ""
    game.unfinished_walk = None
    return done


# Reading the words of a command


def _kind_named(text: str, kinds: list[CatalogueEntry]) -> str:
    return one_of(text, {kind.id: kind.name for kind in kinds})


def _kind_and_target(game: PlainGame, text: str, kinds: list[CatalogueEntry]) -> tuple[str, RefereeTarget]:
    """The words are split wherever both halves name something. Failing that, the last word is the target."""
    parts = text.split()
    fault: InputError = RefereeUsageError()
    for cut in range(1, len(parts)):
        try:
            target = target_named(game, " ".join(parts[cut:]))
            return _kind_named(" ".join(parts[:cut]), kinds), target
        except InputError as error:
            fault = error
    raise fault


# The commands after `ref`


def _list_secrets(game: PlainGame, _: str) -> None:
    game.live.mark_assisted()
    secrets = referee.secrets_of_level(game.session)
    game.console.say(t("plain.ref.secrets" if secrets else "plain.ref.no_secrets"))
    game.console.say_in_pages(t("plain.pair", name=sentence(each.where), text=each.text) for each in secrets)


def _list_past_decisions(game: PlainGame, _: str) -> None:
    items = []
    for past in referee.past_decisions(game.session):
        text = t("plain.ref.moment", n=past.decisions_back, text=sentence(past.headline.phrase))
        items.append(ListItem(text, partial(rewind, game, str(past.decisions_back))))
    game.console.offer(t("referee.go_back_title" if items else "referee.no_moments"), items)


def _set_dice(game: PlainGame, text: str) -> None:
    """Such as `d20 secret 1 20`, or `initiative 6`."""
    if means(text, "off"):
        send(game, "dice")
        return
    sides = 0
    secret = False
    rest = []
    named = []
    for word in text.lower().split():
        if word.startswith("d") and parsing.number(word[1:]):
            sides = int(word[1:])
        elif means(word, "secret"):
            secret = True
        elif word.isalpha():
            named.append(word)
        else:
            rest.append(word)
    purposes = {each.id: each.name for each in die_purposes(game.session)}
    if named[1:] and means(named[-1], "off"):
        send(game, "dice", purpose=one_of(" ".join(named[:-1]), purposes))
        return
    faces = real_dice.read_numbers(" ".join(rest))
    if not faces:
        game.console.say(t("plain.ruling.purposes", names=list(purposes)))
        raise RefereeUsageError
    purpose = one_of(" ".join(named), purposes) if named else ""
    send(game, "dice", faces=faces, sides=sides, secret=secret, purpose=purpose)


def _use_real_dice(game: PlainGame, text: str) -> None:
    which = "open" if means(text, "on") else text.lower()
    if which not in ("off", "open", "all"):
        raise RefereeUsageError
    send(game, "mode", table_dice=which)


def _set_table_option(game: PlainGame, text: str) -> None:
    parts = text.lower().replace("=", " ").split()
    if len(parts) != 2:
        current = referee.settings(game.session).table_options
        game.console.say("; ".join(f"{name} {value}" for name, value in current.items()))
        raise RefereeUsageError
    send(game, "option", name=parts[0], value=parts[1])


def _spawn(game: PlainGame, text: str) -> None:
    count, text = parsing.split_amount(text)
    name, place = parsing.split_aim(text)
    kind = _kind_named(name, referee.monster_kinds(game.session))
    request = {"do": "ref.spawn", "kind": kind, "count": 1 if count is None else count}
    if place:
        game.send({**request, "at": looking.cell_named(game, place)})
    else:
        game.send(referee.placed_nearby(game.session, request))


def _teleport(game: PlainGame, text: str) -> None:
    """The words name a level, a place, or someone and a place."""
    if not text:
        raise RefereeUsageError
    name, place = parsing.split_aim(text)
    levels = referee.level_names(game.session)
    names_a_level = text in levels or parsing.matching(text, levels.values(), str)
    if name and place:
        send(game, "teleport", who=target_named(game, name).who.id, at=looking.cell_named(game, place))
    elif names_a_level and not parsing.offset(text, CELL_FEET):
        send(game, "teleport", level=one_of(text, levels))
    else:
        send(game, "teleport", at=looking.cell_named(game, text))


def _give(game: PlainGame, text: str) -> None:
    count, text = parsing.split_amount(text)
    kind, target = _kind_and_target(game, text, referee.item_kinds(game.session))
    send(game, "give", kind=kind, who=target.who.id, count=1 if count is None else count)


def _change_hit_points(game: PlainGame, text: str, *, verb: str) -> None:
    points, text = parsing.split_amount(text)
    target = target_named(game, text)
    send(game, verb, who=target.who.id, points=target.usual_points(verb) if points is None else points)


def _set_condition(game: PlainGame, text: str) -> None:
    rounds, text = parsing.split_amount(text)
    rest, _, last = text.rpartition(" ")
    off = means(last, "off")
    kind, target = _kind_and_target(game, rest if off else text, referee.condition_kinds(game.session))
    send(game, "condition", who=target.who.id, condition=kind, rounds=rounds or 0, off=off)


def _advance_clock(game: PlainGame, text: str) -> None:
    minutes = parsing.number(text)
    if minutes is None:
        raise RefereeUsageError
    send(game, "clock", minutes=minutes)


COMMANDS: dict[str, Callable[[PlainGame, str], None]] = {
    "secrets": _list_secrets,
    "key": behind_screen.read_key,
    "coming": behind_screen.read_what_is_coming,
    "players": behind_screen.tell_of_players_screen,
    "rolls": show_secret_rolls,
    **rulings.COMMANDS,
    "moments": _list_past_decisions,
    "dice": _set_dice,
    "real": _use_real_dice,
    "step": lambda game, text: send(game, "mode", stepping=on_or_off(text)),
    "monsters": lambda game, text: send(game, "mode", puppets=on_or_off(text)),
    "option": _set_table_option,
    "spawn": _spawn,
    "teleport": _teleport,
    "give": _give,
    "wound": partial(_change_hit_points, verb="wound"),
    "heal": partial(_change_hit_points, verb="heal"),
    "condition": _set_condition,
    "clock": _advance_clock,
}


def command(game: PlainGame, text: str) -> None:
    """Does what follows `ref`. With nothing after it, it lists the forms."""
    _require_referee(game)
    word, _, rest = text.partition(" ")
    if not word:
        if not game.session.assisted:
            game.console.say(t("referee.warning"))
        game.console.say_in_pages(t(f"plain.ref.form.{name}") for name in COMMANDS)
        return
    name = "secrets"
    try:
        name = one_of(word, {each: each for each in COMMANDS})
        COMMANDS[name](game, rest)
    except RefereeUsageError:
        raise InputError(t("plain.ref.usage", form=t(f"plain.ref.form.{name}"))) from None
