"""What is said after each command: the news, what has changed, where the party is and what it can do."""

from collections.abc import Hashable, Iterator
from functools import partial
from itertools import groupby

from msgspec.structs import replace

from crawler.core.geometry import Pos, distance
from crawler.engine.model.events import Event
from crawler.frontend import maps, situation
from crawler.frontend import party as party_views
from crawler.frontend import town as town_views
from crawler.frontend.live_game import RECAP_EVENTS
from crawler.headless.plain import company, explanations, exporting, fighting, party, surroundings, town
from crawler.headless.plain.coaching import SpokenCoach
from crawler.headless.plain.console import ListItem, NumberedList
from crawler.headless.plain.game import PlainGame
from crawler.headless.plain.main_list import MainList
from crawler.headless.plain.status_changes import StatusChanges
from crawler.headless.plain.story import say_career, say_ending
from crawler.text import formatting, log_lines, story
from crawler.text.catalogue import t
from crawler.text.log_lines import LogLine


class Narrator:
    def __init__(self, game: PlainGame) -> None:
        session = game.session
        self.game = game
        self.console = game.console
        self.main_list = MainList(game)
        self.coach = SpokenCoach(session) if situation.game_info(session).is_lesson else None
        self._status = StatusChanges(game)
        # The rest is how things stood at the last report, so that only what is new is said.
        self._place: Hashable = None
        self._cell_of_area: Pos | None = None
        """Any cell of the room or passage last described, whose outline changes as more of it is seen."""
        self._position = self._current_position()
        self._revision = session.revision
        self._tally = game.now.view.tally
        self._dead = {fate.id for fate in party_views.fates_of_everyone(session) if fate.is_dead}

    def begin(self) -> None:
        """A new game is told from its start, and a loaded one is recapped."""
        session = self.game.session
        events = session.shown(session.log)
        if session.commands:
            events = [event for event in events if not explanations.is_chatter(event)][-RECAP_EVENTS:]
        self.game.news = events
        self.report()

    def report(self) -> None:
        game = self.game
        view = game.now.view
        after_alarm = any(event.alert for event in game.news)
        is_somewhere_new = self._say_news()
        if view.tally != self._tally and (homecoming := town_views.homecoming(game.session)):
            self.console.say(*town.homecoming_lines(homecoming), *company.new_level_lines(game))
        self._tally = view.tally
        if game.session.over:
            self._say_ending()
            return
        if not view.foes and not view.fight:
            game.forget_foe_numbers()
            self.main_list.forget_fight()
        self.console.say(*self._status.lines(after_alarm=after_alarm))
        if is_somewhere_new or self._is_further_along():
            self.console.say(surroundings.whereabouts(game))
        self._position = self._current_position()
        self.main_list.update(afresh=is_somewhere_new)
        if self.coach:
            self.console.say(*self.coach.new_lines(self.main_list.number_of))

    def look(self) -> None:
        """Says everything again, whether or not it has changed."""
        game = self.game
        now = game.now
        if game.session.over:
            self._say_ending()
            return
        if now.situation.in_town:
            self.console.say(surroundings.whereabouts(game), town_views.affairs(game.session).text)
            party.say_status(game)
        elif now.situation.travelling:
            self.console.say(surroundings.whereabouts(game))
            self.console.say(*maps.describe_cell(game.session, self._current_position()))
            party.say_status(game)
        elif now.situation.anyone_standing:
            self._look_around_the_map()
        self.console.back_to_main_list()
        self.main_list.update(afresh=True)

    def _look_around_the_map(self) -> None:
        game = self.game
        now = game.now
        self.console.say(surroundings.room_or_passage(game))
        if now.area.key and not now.view.fight:
            self.console.say(*story.paragraphs(now.level.rooms[now.area.key].text))
        self.console.say(surroundings.light(game))
        if now.view.foes or now.view.fight:
            self.console.say(*fighting.battlefield(game))

    # The news

    def _say_news(self) -> bool:
        """Returns whether the party is somewhere that has yet to be described."""
        game = self.game
        events = game.news
        cites_a_rule = any(event.rule for event in events)
        if any(event.rolls for event in events) or (cites_a_rule and not game.to_explain):
            game.to_explain = events
        was_rewound = game.session.revision != self._revision and not events
        if was_rewound:
            self._place = None
        ending = story.ending(events) if game.live.take_unread() else None
        told = [event for event in events if not (ending and story.is_of_an_ending(event))]
        lines = [line for line, _repeats in groupby(self._event_lines(told))]
        self.console.say(*lines, *self._missed_warnings())
        if ending:
            say_ending(game, ending)
        is_somewhere_new = self._note_place()
        if not (lines or ending) and not is_somewhere_new and game.mode != "region":
            self.console.say(game.confirmation)
        game.news = []
        game.has_changed = False
        game.confirmation = ""
        self._revision = game.session.revision
        return is_somewhere_new

    def _event_lines(self, events: list[Event]) -> Iterator[str]:
        if self.game.verbosity == "full":
            lines = [LogLine([event]) for event in events]
        else:
            lines = log_lines.lines_of(event for event in events if self._is_worth_saying(event))
        for line, rule in zip(lines, self._rules_to_cite(lines, len(events)), strict=True):
            event = line.events[0]
            if story.is_story(event) and len(paragraphs := story.told(event)) > 1:
                yield from paragraphs
            elif self.game.verbosity == "full":
                yield formatting.log_line(replace(event, rule=rule))
            elif event.secret:
                yield f"{line.text} {formatting.inline_rolls(event)}"
            else:
                yield line.text

    def _is_worth_saying(self, event: Event) -> bool:
        is_too_quiet = self.game.verbosity == "brief" and event.tone == "quiet"
        return event.secret or not (explanations.is_chatter(event) or is_too_quiet)

    def _rules_to_cite(self, lines: list[LogLine], news_count: int) -> list[str]:
        session = self.game.session
        log = session.shown(session.log)
        met = log_lines.rules_met(log[: max(0, len(log) - news_count)])
        return log_lines.rules_to_cite(lines, met, always=session.referee or session.assisted)

    def _missed_warnings(self) -> list[str]:
        """For each member who has just died, the warning that they had."""
        dead = [fate for fate in party_views.fates_of_everyone(self.game.session) if fate.is_dead]
        warnings = [fate.lines[-1] for fate in dead if fate.had_warning and fate.id not in self._dead]
        self._dead = {fate.id for fate in dead}
        return warnings

    def _say_ending(self) -> None:
        self.console.say(t(f"ending.{self.game.now.view.ending}") + ".")
        say_career(self.game)
        takeaways = ListItem(t("career.takeaways"), partial(exporting.export, self.game, ""))
        self.console.set_main_list(NumberedList(t("career.plain_leave"), {1: takeaways}))
        self.console.read_list()

    # Where the party is

    def _note_place(self) -> bool:
        """Remembers where the party is, and returns whether that has changed. A question is not a place."""
        game = self.game
        before = self._place
        if game.mode in ("question", "dice", "step", "over"):
            return False
        if game.mode != "explore":
            self._place = (game.now.situation.adventure, game.mode)
            return self._place != before
        area = game.now.area
        is_same_area = self._cell_of_area in area.cells
        self._place = (game.now.situation.level_id, area.key, area.is_room)
        self._cell_of_area = min(area.cells)
        return self._place != before or not is_same_area

    def _current_position(self) -> Pos:
        now = self.game.now
        return now.region.at if now.situation.travelling and now.region else now.actor.at

    def _is_further_along(self) -> bool:
        """A passage or a road is not the same from one stretch to the next."""
        game = self.game
        if game.mode == "region":
            return self._current_position() != self._position
        has_walked = game.mode == "explore" and distance(self._position, game.now.actor.at) > 1
        return has_walked and not game.now.area.is_room
