"""One run of the pipe: reading its lines, and passing each to the game or to the scene on show."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from crawler.core.errors import InputError
from crawler.frontend.live_game import LiveGame
from crawler.frontend.situation import game_info
from crawler.headless import BOM
from crawler.headless.pipe import requests
from crawler.headless.pipe.replies import Reply, error, success
from crawler.session.autosave import Autosaver
from crawler.session.session import Session, id_from_setup, read_json
from crawler.text.catalogue import t

if TYPE_CHECKING:
    from crawler.headless.pipe.lessons import PipeCoach, PipeScene

SCENE_REQUESTS = ("scenes", "show")


class Conversation:
    def __init__(self, session: Session, folder: Path | None, autosaver: Autosaver | None = None) -> None:
        """`folder` is for the report of an engine fault."""
        self.session = session
        self.folder = folder
        self._warnings: list[InputError] = []
        self._live = LiveGame(autosaver, self._warnings.append) if autosaver else None
        self._scene: PipeScene | None = None
        self._coach: PipeCoach | None = None
        if game_info(session).is_lesson:
            # Imported late, because the checker of lessons would slow every start.
            from crawler.headless.pipe import lessons

            self._coach = lessons.PipeCoach(session)

    def opening(self) -> Reply:
        session = self.session
        first = success(session, [] if session.commands else session.shown(session.log))
        if not session.commands and (intro := game_info(session).intro):
            first |= {"intro": intro}
        if session.source and session.source.warning:
            first |= {"warning": session.source.warning, "lost_moves": session.source.lost_moves}
        if self._live:
            self._live.save_if_behind()
            first |= {"autosave": str(self._live.autosaver.path)}
        elif not session.source:
            # A script that is run again with the same seed plays the same game, and may replace its saves.
            session.id = id_from_setup(session)
        return self._completed(first)

    def answer(self, line: str) -> Reply:
        try:
            request = read_json(line.lstrip(BOM).strip())
        except ValueError as fault:
            return error("bad_json", t("pipe.bad_json", why=str(fault)))
        if not isinstance(request, dict):
            return error("bad_request", t("pipe.not_an_object", example='{"do": "move", "dir": "e"}'))
        return self._completed(self._respond(request))

    def _respond(self, request: dict[str, Any]) -> Reply:
        verb = request.get("do")
        if verb in SCENE_REQUESTS:
            return self._list_or_show_scenes(request)
        if verb == "leave_scene":
            return self._leave_scene()
        if self._scene and verb == "save":
            return error("save_failed", t("scene.not_saved"))
        if self._scene:
            return requests.respond(self._scene.session, request, self.folder)
        if self._live:
            return self._respond_and_autosave(self._live, request)
        return requests.respond(self.session, request, self.folder)

    def _respond_and_autosave(self, live: LiveGame, request: dict[str, Any]) -> Reply:
        if _is_a_save_to(request, live.autosaver.path):
            live.write_snapshot()
            failure = live.autosaver.failure
            return error("save_failed", str(failure)) if failure else success(self.session, [])
        with live.saving_after():
            reply = requests.respond(self.session, request, self.folder)
            if request.get("do") == "ref.rewind" and reply.get("count"):
                live.records.rewound = True
        return reply

    def _list_or_show_scenes(self, request: dict[str, Any]) -> Reply:
        from crawler.headless.pipe import lessons

        rules_id = game_info(self.session).rules_id
        if request["do"] == "scenes":
            session = self._scene.session if self._scene else self.session
            return success(session, []) | {"scenes": lessons.scenes_on_offer()}
        try:
            self._scene = lessons.PipeScene(request, rules_id)
        except InputError as fault:
            return error("cannot_show", str(fault))
        session = self._scene.session
        return success(session, session.shown(session.log))

    def _leave_scene(self) -> Reply:
        if not self._scene:
            return error("no_scene", t("pipe.no_scene"))
        self._scene = None
        return success(self.session, [])

    def _completed(self, reply: Reply) -> Reply:
        """The reply with what goes beside any success: the coach, the scene and any trouble in saving."""
        if not reply["ok"]:
            return reply
        if self._scene:
            reply |= {"scene": self._scene.describe(), "coach": self._scene.coach.report()}
        elif self._coach:
            reply |= {"coach": self._coach.report()}
        if self._live:
            faults = [*self._warnings, self._live.autosaver.failure]
            self._warnings.clear()
            if any(faults):
                reply |= {"unsaved": [str(fault) for fault in faults if fault]}
        return reply


def _is_a_save_to(request: dict[str, Any], path: Path) -> bool:
    name = request.get("path")
    if request.get("do") != "save" or not isinstance(name, str):
        return False
    try:
        return path.samefile(name)
    except (OSError, ValueError):
        return False


def answer(session: Session, line: str, folder: Path | None = None) -> Reply:
    """The reply to one line on its own."""
    return Conversation(session, folder).answer(line)


def converse(
    session: Session, lines: Iterable[str], folder: Path | None = None, autosaver: Autosaver | None = None
) -> Iterator[Reply]:
    """Yields the opening reply, and then one for each line. The caller closes the `autosaver`."""
    conversation = Conversation(session, folder, autosaver)
    yield conversation.opening()
    for line in lines:
        yield conversation.answer(line)
