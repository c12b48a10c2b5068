"""What is said after each command: the news, what has changed, and what is newly possible."""

from collections.abc import Hashable, Iterator
from itertools import groupby

from crawler.content.adventure import text_now
from crawler.core.clock import TURN
from crawler.core.geometry import Pos, distance
from crawler.core.phrase import listed
from crawler.documents import journal
from crawler.engine.game import Option
from crawler.engine.items.money import money
from crawler.engine.map import mapping
from crawler.engine.model.creature import Creature
from crawler.engine.model.events import Event
from crawler.engine.pump import Rolling
from crawler.engine.town import facilities
from crawler.engine.view import View, title_of
from crawler.engine.wilderness import geography
from crawler.headless.coach import Coach
from crawler.headless.plain import (
    company,
    deeds,
    fighting,
    going,
    layout,
    reading,
    sights,
    surroundings,
    town,
)
from crawler.headless.plain.language import vocabulary
from crawler.headless.plain.seat import Seat
from crawler.headless.plain.voice import Choice, Listing
from crawler.loading.rulebook import rulebook
from crawler.text import formatting
from crawler.text.catalogue import sentence, t, words
from crawler.world import grid

MOST_GAPS = 6
"""With more of its numbers fallen out of use, the main list is numbered afresh."""
MOST_UNGROUPED = 2
RECAP = 4


class Narrator:
    def __init__(self, seat: Seat) -> None:
        self.seat, self.voice = seat, seat.voice
        self.coach = Coach(seat.session) if seat.ctx.state.course else None
        self._facts: dict[tuple[str, int], str] = {}
        self._scene: Hashable = None
        self._anchor: Pos | None = None
        """A cell of the room or passage last described. Its outline changes as more of it is seen."""
        self._numbers: dict[Hashable, int] = {}
        self._heard: dict[Hashable, str] = {}
        self._fight_list: tuple[dict[Hashable, int], dict[Hashable, str]] = ({}, {})
        self._revision = seat.session.revision
        self._tips: set[str] = set()
        self._at = self._position()
        self._tally = seat.ctx.state.tally
        self._mourned = {who.id for who in self._everyone() if who.death}

    def _everyone(self) -> list[Creature]:
        return [*self.seat.ctx.state.fallen, *self.seat.ctx.state.party]

    def _tip(self, text: str) -> str:
        """Said only once."""
        fresh = text not in self._tips
        self._tips.add(text)
        return text * fresh

    def begin(self) -> None:
        session = self.seat.session
        events = session.shown(session.log)
        heard = [event for event in events if not reading.is_chatter(event)]
        self.seat.news = heard[-RECAP:] if session.journal else events
        self._facts = {key: text for key, text in self._gather(session.view()).items() if key[0] == "well"}
        self.report()

    def _told(self, events: list[Event]) -> Iterator[str]:
        level = self.seat.verbosity
        for event in events:
            if level == "full":
                yield formatting.log_line(event)
            elif event.secret:
                yield t("plain.ref.secret", text=f"{sentence(event.phrase)} {formatting.inline_rolls(event)}")
            elif not reading.is_chatter(event) and (level != "brief" or event.tone != "quiet"):
                yield sentence(event.phrase)
            if event.phrase.key == "event.end.won":
                yield t("ending.play_on")

    def _gather(self, view: View) -> dict[tuple[str, int], str]:
        """How things stand. Each is said when it differs from what was last said of it."""
        seat, ctx = self.seat, self.seat.ctx
        facts = {
            (
                "well" if who.hp >= who.max_hp and not who.conditions else "ill",
                who.id,
            ): f"{company.health(who)}."
            for who in view.party
            if not who.dead
        }
        if ctx.state.home:
            facts |= {
                ("day", 0): company.day(view),
                ("money", 0): t("plain.status.money", money=money(view.bank)),
            }
        elif view.trip:
            facts |= {("day", 0): company.day(view)}
            facts["food", 0] = t("plain.status.trip", food=view.trip.food, water=view.trip.water)
        elif ctx.walkers and not view.fight:
            short = (
                view.light and not view.spare_lights and view.light.seconds < (view.exit_seconds or 0) + TURN
            )
            facts["light", 0] = (
                t("plain.status.short") if short else "" if view.light else surroundings.light(ctx, view)
            )
            facts["well", -1] = company.pace(view)
            facts["well", -2] = t("plain.status.haul", xp=view.haul)
        for foe in view.foes:
            states = listed([words(foe.health), *foe.conditions])
            facts["foe", foe.id] = t(
                "plain.fight.changed", name=seat.name(ctx.creature(foe.id)), states=states
            )
        if view.fight and view.fight.round:
            facts["round", 0] = t("plain.fight.round", n=view.fight.round)
        return facts

    def _changes(self, view: View, alarmed: bool) -> Iterator[str]:
        seat, facts = self.seat, self._gather(view)
        changed = {key: text for key, text in facts.items() if text != self._facts.get(key)}
        for (kind, who), _ in changed.items():
            # The news has already placed a lone foe.
            if kind == "foe" and (kind, who) not in self._facts and not (alarmed and len(view.foes) == 1):
                yield fighting.foe_line(seat, seat.ctx.creature(who))
        yield " ".join(
            text for key, text in changed.items() if text and (key[0] != "foe" or key in self._facts)
        )
        # What is not on show in a fight or in town has not changed for that.
        self._facts = {
            key: text
            for key, text in self._facts.items()
            if key in (("well", -1), ("well", -2), ("light", 0))
        } | facts

    def _mourning(self) -> Iterator[str]:
        for who in self._everyone():
            if who.death and who.id not in self._mourned and who.death.clue:
                yield journal.obituary(self.seat.ctx, who)[-1]
        self._mourned = {who.id for who in self._everyone() if who.death}

    def _ending(self) -> list[str]:
        ctx = self.seat.ctx
        fates = [
            " ".join(journal.obituary(ctx, who)[: 2 if who.death.where else 1])
            if who.death
            else t("ending.survivor", name=who.name, title=title_of(ctx, who), xp=who.xp)
            for who in self._everyone()
        ]
        return [t(f"ending.{ctx.state.ending}") + ".", *fates]

    def report(self) -> None:
        seat, voice = self.seat, self.voice
        view, news = seat.session.view(), [line for line, _ in groupby(self._told(seat.news))]
        if any(event.rolls for event in seat.news) or (
            any(event.rule for event in seat.news) and not seat.latest
        ):
            seat.latest = seat.news
        if seat.session.revision != self._revision and not seat.news:
            self._scene = None
        voice.say(*news, *self._mourning())
        moved, alarmed = self._has_moved(view), any(event.alert for event in seat.news)
        voice.say(seat.receipt * (not news and not moved and view.mode != "region"))
        seat.news, seat.acted, seat.receipt, self._revision = [], False, "", seat.session.revision
        if view.tally and view.tally != self._tally:
            voice.say(*town.tally(view.tally))
        self._tally = view.tally
        if seat.session.over:
            voice.lists = [Listing()]
            voice.say(*self._ending())
            return
        if not view.foes and not view.fight:
            seat.forget_foes()
            self._fight_list = ({}, {})
        voice.say(*self._changes(view, alarmed))
        if moved or self._is_further_along(view):
            voice.say(self.place())
        self._at = self._position()
        self._read_choices(view, afresh=moved)
        if self.coach:
            voice.say(*self.coach.speak(self._number_of))

    def _number_of(self, option: Option) -> int | None:
        main, key = self.voice.lists[0].choices, repr(option.command)
        return next((n for n, each in main.items() if each.key == key and len(self.voice.lists) == 1), None)

    def _has_moved(self, view: View) -> bool:
        """Whether the party is somewhere not yet described. A question does not count as leaving."""
        ctx, scene, anchor = self.seat.ctx, self._scene, self._anchor
        if view.mode in ("question", "dice", "step", "over"):
            return False
        if view.mode == "explore":
            area = layout.here(ctx, layout.layout(ctx))
            self._scene, self._anchor = (view.mode, ctx.state.site, area.key, area.roomy), min(area.cells)
            return scene != self._scene or anchor not in area.cells
        self._scene = view.mode
        return scene != self._scene

    def _position(self) -> Pos:
        ctx = self.seat.ctx
        return geography.reckoning(ctx) if ctx.state.abroad else ctx.actor.at

    def _is_further_along(self, view: View) -> bool:
        """A passage or a road is not the same from one stretch to the next."""
        ctx = self.seat.ctx
        if view.mode == "region":
            return self._position() != self._at
        walked = view.mode == "explore" and distance(self._at, ctx.actor.at) > 1
        return walked and not layout.here(ctx, layout.layout(ctx)).roomy

    def place(self) -> str:
        ctx = self.seat.ctx
        if ctx.state.home:
            return f"{facilities.name(ctx)}."
        if ctx.state.abroad:
            return t("plain.region.here", name=geography.place_name(ctx, geography.reckoning(ctx)))
        return "" if ctx.state.fight else surroundings.place(ctx)

    def look(self) -> None:
        """Everything again, whether or not it has changed."""
        seat, ctx, view = self.seat, self.seat.ctx, self.seat.session.view()
        if seat.session.over:
            self.voice.say(*self._ending())
            return
        if ctx.on_a_map and ctx.walkers:
            key = layout.here(ctx, layout.layout(ctx)).key
            room = ctx.site.room(key) if key and not view.fight else None
            self.voice.say(surroundings.place(ctx), *([text_now(room, ctx.state.flags)] if room else []))
            self.voice.say(
                surroundings.light(ctx, view), *(fighting.field(seat) if view.foes or view.fight else ())
            )
        elif ctx.state.home or ctx.state.abroad:
            self.voice.say(self.place(), facilities.town(ctx).text * ctx.state.home)
            self.voice.say(*surroundings.cell(ctx, self._position()) if ctx.state.abroad else ())
            company.status(seat)
        del self.voice.lists[1:]
        self._read_choices(view, afresh=True)

    def read_some(self, choices: list[Choice], otherwise: str) -> None:
        """Part of the main list, by the numbers that it has there."""
        del self.voice.lists[1:]
        main = self.voice.listing
        numbers = [self._numbers.setdefault(each.key, len(self._numbers) + 1) for each in choices]
        main.choices |= zip(numbers, choices, strict=True)
        self.voice.recite(main.lines(numbers) or [otherwise])

    def _read_choices(self, view: View, afresh: bool) -> None:
        voice, choices = self.voice, list({each.key: each for each in self._choices(view)}.values())
        was_asking = self._numbers is not self._fight_list[0] and "asked" in self._heard
        asking = view.mode not in ("explore", "turn", "home", "region")
        if view.mode == "turn":
            self._numbers, self._heard = self._fight_list = ({}, {}) if afresh else self._fight_list
        elif afresh := afresh or asking or was_asking or len(self._numbers) > len(choices) + MOST_GAPS:
            self._numbers, self._heard = {}, {"asked": ""} if asking else {}
        numbered = {self._numbers.setdefault(each.key, len(self._numbers) + 1): each for each in choices}
        # On a member's move the odds are part of the news. Elsewhere a changed distance is not.
        gists = {each.key: each.text if view.mode == "turn" else each.gist for each in choices}
        fresh = [n for n, each in numbered.items() if self._heard.get(each.key) != gists[each.key]]
        # What has gone is read out again when it comes back.
        for gone in self._heard.keys() - gists.keys() - {"asked"}:
            del self._heard[gone]
        self._heard |= gists
        main, opened = Listing(sentence(view.prompt), dict(sorted(numbered.items()))), voice.lists[1:]
        if opened and opened[-1].stays and not afresh and view.mode != "turn":
            voice.lists[0] = main
            for n in fresh:
                self._heard.pop(numbered[n].key)
            return
        voice.lists = [main]
        if view.mode == "dice":
            voice.say(self._dice_prompt(view), self._tip(t("plain.roll")))
            return
        if opened and not afresh:
            voice.say(self._tip(t("plain.numbers_back")))
        if view.mode == "turn":
            voice.say(f"{main.title} {self._engaged()}")
        elif afresh and not voice.has_just_said(main.title):
            voice.say(main.title)
        if fresh:
            voice.recite(main.lines(sorted(fresh)))

    def _engaged(self) -> str:
        seat = self.seat
        near = listed(seat.name(foe) for foe in seat.foes() if distance(foe.at, seat.ctx.actor.at) == 1)
        return t("plain.fight.engaged", whom=near) * bool(near and seat.ctx.actor.is_hero)

    def _dice_prompt(self, view: View) -> str:
        asked = self.seat.ctx.state.pending
        assert isinstance(asked, Rolling)
        if self.seat.verbosity == "full":
            return f"{sentence(view.prompt)} {formatting.unrolled(asked.check)}"
        if asked.check.goal == "none":
            rule = rulebook().get(asked.check.rule) if not asked.roller else None
            return t("plain.pair", name=rule.title, text=view.prompt) if rule else sentence(view.prompt)
        return t(
            "plain.roll_odds", prompt=sentence(view.prompt), odds=formatting.percent(asked.check.chance())
        )

    def _choices(self, view: View) -> list[Choice]:
        seat = self.seat
        if view.mode == "explore":
            return self._exploring(view)
        if view.mode == "turn":
            return fighting.turn(seat)
        if view.mode == "home":
            return town.everyday(seat)
        options = seat.session.options(["act"])
        return self._grouped(options, ("cast", "invoke", "drink", "decipher", "shed"))

    def _grouped(self, options: list[Option], verbs: tuple[str, ...] | None = None) -> list[Choice]:
        """Each verb with many forms gets one line: any verb, or only some."""
        choices = []
        for verb, group in groupby(options, key=lambda option: option.command["do"]):
            forms = list(group)
            if len(forms) > MOST_UNGROUPED and (verbs is None or verb in verbs):
                choices.append(deeds.bundle(self.seat, deeds.heading(verb), forms))
            else:
                choices += [deeds.choice(self.seat, option) for option in forms]
        return choices

    def _is_at_hand(self, option: Option) -> bool:
        ctx, verb, at = self.seat.ctx, option.command["do"], option.quote.at
        # Going through a door opens it.
        implied = (
            verb == "open"
            and at
            and mapping.known(ctx, at) == grid.DOOR
            and not mapping.note(ctx, at).fastening
        )
        close = not at or distance(at, ctx.leader.at) <= 1 or verb in vocabulary().anywhere
        return close and not implied and option.quote.chance != 0

    def _exploring(self, view: View) -> list[Choice]:
        seat, ctx, session = self.seat, self.seat.ctx, self.seat.session
        verbs = [*vocabulary().at_hand, *["home"] * view.outdoors]
        at_hand = [o for verb in verbs for o in session.options(verbs=[verb]) if self._is_at_hand(o)]
        at_hand += [
            o for o in session.options(verbs=["move"]) if o.quote.label.key in ("option.dare", "option.risk")
        ][:1]
        searches = session.options(verbs=["search"])
        at_hand += [option for option in searches if "at" in option.command]
        if not view.light and not view.outdoors:
            at_hand += session.options(verbs=["light"])
        underfoot = ctx.leader.at
        places = [
            *(
                s
                for s in sights.exits(ctx)
                if not (s.at == underfoot and s.kind != "exit") and not (view.outdoors and s.kind == "edge")
            ),
            *sights.things(ctx),
        ]
        exploring = session.options(verbs=["explore"])
        at_hand += [] if exploring else session.options(verbs=["travel", "home"])
        # Leaving is not the first thing to offer a party that has just come in.
        just_in = view.turn == 1 and not view.haul
        leaving = [option for option in at_hand if option.command["do"] == "stairs" and just_in]
        return [
            *self._grouped([*exploring, *(option for option in at_hand if option not in leaving)]),
            *(going.choice(seat, sight) for sight in places),
            *(deeds.choice(seat, option) for option in searches if "at" not in option.command),
            *self._grouped(leaving),
        ]
