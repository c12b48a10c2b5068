"""Line-by-line play: what happened, how things stand, and a numbered list of what can be done."""

from collections.abc import Callable, Iterable, Iterator

from crawler.core.clock import span
from crawler.core.errors import InputError
from crawler.core.geometry import DIRECTIONS
from crawler.engine import game, knowledge, scene
from crawler.engine.events import Event
from crawler.engine.game import Option, Rejected
from crawler.headless.coach import Coach
from crawler.headless.pipe import BOM, EXTRA_GROUPS
from crawler.session.autosave import Autosaver
from crawler.session.session import Session
from crawler.text import journal, workings
from crawler.text.catalogue import sentence, t


def _status(session: Session) -> Iterator[str]:
    view = session.view()
    light = (
        t("plain.light", name=view.light.name, left=span(view.light.seconds)) if view.light else t("hud.dark")
    )
    yield t(
        "plain.status", time=workings.time_of_day(view.clock), light=light, speed=view.speed, xp=view.haul
    )
    yield " ".join(t("plain.member", name=who.name, hp=who.hp, max_hp=who.max_hp) for who in view.party)
    for foe in view.foes:
        yield t("plain.foe", name=foe.name, health=foe.health, where=knowledge.whither(session.ctx, foe.at))
    yield sentence(view.prompt)


def _menu(options: list[Option]) -> Iterator[str]:
    return (f"{number}. {workings.offer(option.quote)}" for number, option in enumerate(options, 1))


def _request(word: str, options: list[Option]) -> game.Request | None:
    if word.isascii() and word.isdigit() and len(word) < 6 and 1 <= int(word) <= len(options):
        return options[int(word) - 1].command
    return {"do": "move", "dir": word} if word in DIRECTIONS else None


def play(autosaver: Autosaver, lines: Iterable[str], show: Callable[[str], None]) -> None:
    session = autosaver.session
    coach = Coach(session) if session.ctx.state.course else None

    def report(events: list[Event]) -> list[Option]:
        options = session.options([group for group in game.MAIN_GROUPS if group != "step"])
        for line in (
            *map(workings.log_line, events),
            *(() if session.over else _status(session)),
            *_menu(options),
            *(coach.speak(options) if coach else ()),
        ):
            show(line)
        return options

    help_text = t("plain.help") + f" {t('coach.plain.help')}" * bool(coach)
    show(help_text)
    options = report(session.shown(session.log)[-10:])
    for word in (line.lstrip(BOM).strip().lower() for line in (() if session.over else lines)):
        if word in ("q", "quit"):
            break
        if word == "map":
            show("\n".join(scene.picture(session.ctx)[1]))
        elif word in ("look", ""):
            options = report([])
        elif word == "more":
            options = session.options(EXTRA_GROUPS)
            show("\n".join(_menu(options)))
        elif coach and word == "beats":
            show("\n".join(coach.beats()))
        elif coach and word.startswith("beat "):
            try:
                session = coach.jump(word.removeprefix("beat ").strip())
            except InputError as fault:
                show(str(fault))
                continue
            autosaver, coach = Autosaver(session, autosaver.path), Coach(session)
            options = report(session.shown(session.log)[-10:])
        elif request := coach.suggestion() if coach and word == "show" else _request(word, options):
            reply = session.send(request)
            if isinstance(reply, Rejected):
                show(sentence(reply.phrase))
                continue
            options = report(reply.events)
            try:
                autosaver.catch_up()
                journal.keep(session.ctx, reply.events, autosaver.path)
            except InputError as fault:
                show(str(fault))
        else:
            show(help_text)
        if session.over:
            break
    autosaver.snapshot()
