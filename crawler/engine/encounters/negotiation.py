"""The choices of a meeting: talk, bribe, feed, ask, pass, back away, hide or fight."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from crawler.content.effects import Answer
from crawler.core.clock import MINUTE
from crawler.core.geometry import Pos, feet
from crawler.core.phrase import Phrase, say
from crawler.core.records import Tagged
from crawler.core.rolls import Check, Roll, terms
from crawler.engine.clock import timekeeping
from crawler.engine.combat import fights, retreat
from crawler.engine.creatures import traits
from crawler.engine.effects import questions
from crawler.engine.effects.applying import Apply
from crawler.engine.encounters import bargaining, comparison, factions, stealth
from crawler.engine.encounters.attitudes import LADDER, report, shifted, spokesman
from crawler.engine.items import inventory, paying
from crawler.engine.items.money import money
from crawler.engine.map import mapping
from crawler.engine.model.band import Band, BandMemory
from crawler.engine.model.command import Command, Drawback, Quote, Refused, Unaffordable
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import Challenge
from crawler.engine.model.steps import Decision
from crawler.engine.monsters import monsters
from crawler.engine.party import languages
from crawler.engine.party.skill_checks import best_at, best_at_sleight

CONTACTS = (
    BandMemory.HIDDEN_FROM,
    BandMemory.TALKED_TO,
    BandMemory.BRIBED,
    BandMemory.FED,
    BandMemory.ASKED_FOR_NEWS,
    BandMemory.PASSED_BY,
)
"""After any of these it is too late to hide from a band."""


def nearest(ctx: Context, band: Band) -> Creature:
    """The member of the band that is nearest to the party's leader."""
    return min(ctx.members(band), key=lambda monster: feet(monster.at, ctx.leader.at))


def _understands(ctx: Context, language: str) -> bool:
    """Whether anyone in the party has the language, by learning or by a spell."""
    return bool(language) and (bool(languages.speakers(ctx, language)) or traits.anyone_has(ctx, "reads"))


def _sway(ctx: Context, band: Band, steps: int, *rolls: Roll) -> None:
    """Change their attitude, and carry on the meeting unless it has come to blows."""
    band.attitude = shifted(band.attitude, steps)
    report(ctx, band, "meet.swayed", *rolls)
    if band.attitude == "hostile":
        fights.begin(ctx, band, "foes")
    else:
        ctx.ask(Meeting(band.id))


class Meeting(Tagged, Decision, tag="meeting"):
    """Asks what the party does about a band that has not attacked."""

    band: int

    def commands(self, ctx: Context) -> list[type[Command]]:
        return [
            Talk,
            RaiseTopic,
            AskForNews,
            Bribe,
            Feed,
            PassBy,
            BackAway,
            HideFromBand,
            ReadyUnseen,
            *ctx.rules.meeting_commands(),
            StartFight,
        ]

    def prompt(self, ctx: Context) -> Phrase:
        band = ctx.band(self.band)
        seen = monsters.perceived(ctx, ctx.members(band))
        who = monsters.head_count(ctx, seen) or say("name.unseen")
        where = mapping.whither(ctx, nearest(ctx, band).at)
        meeting = say("prompt.meeting", who=who, where=where, attitude=monsters.attitude_word(ctx, band))
        verdict = comparison.verdict(ctx, ctx.members(band))
        return say("prompt.meeting_measured", meeting=meeting, verdict=verdict) if verdict else meeting


class InMeeting(Command):
    """A command that answers a `Meeting`."""

    def band(self, ctx: Context) -> Band:
        assert isinstance(ctx.decision, Meeting)
        return ctx.band(ctx.decision.band)

    def language(self, ctx: Context) -> str:
        """The language in which the band can be spoken to. Blank if there is none."""
        voice = spokesman(ctx, self.band(ctx))
        understood = "beast" in traits.tags(ctx, voice) and traits.anyone_has(ctx, "speaks_beast")
        return "local" if understood else ctx.species(voice).speaks

    def cost_of_failure(self, ctx: Context) -> Phrase:
        """What a step down the ladder would mean."""
        return say("detail.or_fight" if self.band(ctx).attitude == "unfriendly" else "detail.or_sour")

    def worth_of_a_gift(self, ctx: Context) -> list[str | Phrase]:
        pleased = factions.whom_it_moves(ctx, "pleases", factions.open_to_gifts(ctx, self.band(ctx)))
        return pleased or [say("detail.sweetens")]

    def check_untried(self, ctx: Context, memory: BandMemory, about: int | None = None) -> None:
        if self.band(ctx).remembers(memory, about):
            raise Refused("tried_already")


class Talk(InMeeting, tag="talk"):
    """One try. Success raises their attitude a step, and failure lowers it."""

    def _best_speaker(self, ctx: Context) -> tuple[Creature, Check]:
        fluent = languages.speakers(ctx, self.language(ctx))
        if fluent:
            best = best_at(ctx, (Challenge("parley", who) for who in fluent))
        else:
            best = best_at(ctx, (Challenge("parley", who, "hard") for who in ctx.walkers))
        assert best
        return best

    def check(self, ctx: Context) -> None:
        self.check_untried(ctx, BandMemory.TALKED_TO)
        if not self.language(ctx) or self.band(ctx).attitude == "helpful":
            raise Refused("nothing_to_say")

    def quote(self, ctx: Context) -> Quote:
        who, check = self._best_speaker(ctx)
        fluent = languages.speakers(ctx, self.language(ctx))
        label = say("option.talk" if fluent else "option.gesture", who=who.name)
        return Quote(
            label,
            seconds=MINUTE,
            chance=check.chance(),
            detail=[self.cost_of_failure(ctx)],
            rule="meet.reaction",
        )

    def run(self, ctx: Context) -> None:
        band = self.band(ctx)
        _, check = self._best_speaker(ctx)
        roll = ctx.roll(check)
        band.remember(BandMemory.TALKED_TO)
        timekeeping.spend(ctx, MINUTE)
        if ctx.walkers:
            _sway(ctx, band, 1 if roll.passed else -1, roll)


class RaiseTopic(InMeeting, tag="broach"):
    """Raises one of the band's own `topic`s, counted from 0, once in a meeting. The meeting goes on.

    Its effects fall on the leader, unless `who` is named.
    """

    topic: int
    who: int = 0

    @staticmethod
    def _topics(ctx: Context) -> list[tuple[Creature, Answer]]:
        assert isinstance(ctx.decision, Meeting)
        voices = {one.kind: one for one in ctx.members(ctx.band(ctx.decision.band))}
        return [(one, topic) for one in voices.values() for topic in ctx.species(one).topics]

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(number) for number in range(len(cls._topics(ctx)))]

    def check(self, ctx: Context) -> None:
        topics = self._topics(ctx)
        if not 0 <= self.topic < len(topics):
            raise Refused("no_such_choice")
        voice, topic = topics[self.topic]
        self.check_untried(ctx, BandMemory.TOPIC_RAISED, self.topic)
        language = ctx.species(voice).speaks
        if language and not _understands(ctx, language):
            raise Refused("nothing_to_say")
        questions.check_terms(ctx, topic)
        questions.check_payer(ctx, self.who)

    def voice(self, ctx: Context) -> Creature:
        return self._topics(ctx)[self.topic][0]

    def label(self, ctx: Context) -> str:
        return self._topics(ctx)[self.topic][1].label

    def quote(self, ctx: Context) -> Quote:
        voice, topic = self._topics(ctx)[self.topic]
        quote = replace(questions.quote_for(ctx, topic, self.who, ctx.leader), rule="meet.topics")
        assert isinstance(ctx.decision, Meeting)
        seen = monsters.perceived(ctx, ctx.members(ctx.band(ctx.decision.band)))
        if seen and all(one.kind != voice.kind for one in seen):
            return replace(quote, detail=[*quote.detail, say("detail.unseen_voice")])
        return quote

    def run(self, ctx: Context) -> None:
        voice, topic = self._topics(ctx)[self.topic]
        self.band(ctx).remember(BandMemory.TOPIC_RAISED, self.topic)
        inventory.use_up(ctx, topic.needs, topic.spends)
        ctx.push(Apply(topic.effects, self.who or ctx.leader.id, ctx.leader.at, ctx.name(voice)))


class Bribe(InMeeting, tag="bribe"):
    """Raises their attitude a step for coin. With `palm`, half of the coins are shown and then kept back."""

    palm: bool = False

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(), cls(palm=True)]

    def check(self, ctx: Context) -> None:
        self.check_untried(ctx, BandMemory.BRIBED)
        if not self.language(ctx) or self.band(ctx).attitude == "helpful":
            raise Refused("not_wanted")
        price = bargaining.bribe_price(ctx, self.band(ctx))
        if not paying.payment(ctx, price):
            refusal = Refused if self.palm else Unaffordable
            raise refusal("needs", item=money(price))
        if self.palm:
            best_at_sleight(ctx)
            # Nobody gives change, so half the price may take the very same coins.
            if paying.price_in_coins(ctx, price // 2) >= paying.price_in_coins(ctx, price):
                raise Refused("not_wanted")

    def quote(self, ctx: Context) -> Quote:
        price = bargaining.bribe_price(ctx, self.band(ctx))
        if self.palm:
            label = say("option.palm", price=money(paying.price_in_coins(ctx, price // 2)))
            return Quote(
                label,
                chance=best_at_sleight(ctx)[1].chance(),
                detail=[say("detail.or_fight")],
                rule="skill.sleight",
            )
        return Quote(
            say("option.bribe", price=money(bargaining.price_to_show(ctx, price))),
            detail=self.worth_of_a_gift(ctx),
            rule="meet.reaction",
        )

    def run(self, ctx: Context) -> None:
        band = self.band(ctx)
        price = bargaining.bribe_price(ctx, band)
        band.remember(BandMemory.BRIBED)
        if self.palm and not _try_sleight(ctx, "sleight.palms"):
            factions.note_theft(ctx, spokesman(ctx, band), caught=True)
            _sway(ctx, band, -len(LADDER))
            return
        bargaining.hand_over(ctx, band, price // 2 if self.palm else price)
        factions.note_gift(ctx, band, spokesman(ctx, band))
        _sway(ctx, band, 1)


def _try_sleight(ctx: Context, success: str) -> bool:
    """Roll sleight of hand, and return whether it passed. `success` is the key of the message if so."""
    who, check = best_at_sleight(ctx)
    roll = ctx.roll(check)
    ctx.emit(success if roll.passed else "sleight.caught", rule="skill.sleight", rolls=[roll], who=who.name)
    return roll.passed


class Feed(InMeeting, tag="feed"):
    """Raises their attitude a step for rations."""

    def check(self, ctx: Context) -> None:
        self.check_untried(ctx, BandMemory.FED)
        band = self.band(ctx)
        if not ctx.species(spokesman(ctx, band)).eats or band.attitude == "helpful":
            raise Refused("not_wanted")
        rations = bargaining.rations_wanted(ctx, band)
        if inventory.count_sustenance(ctx, "food") < rations:
            raise Unaffordable("needs", item=say("name.rations", n=rations))

    def quote(self, ctx: Context) -> Quote:
        rations = bargaining.rations_wanted(ctx, self.band(ctx))
        label = say("option.feed", food=say("name.rations", n=rations))
        return Quote(label, detail=self.worth_of_a_gift(ctx), rule="meet.reaction")

    def run(self, ctx: Context) -> None:
        band = self.band(ctx)
        rations = bargaining.rations_wanted(ctx, band)
        for _ in range(rations):
            inventory.consume(ctx, "food")
        band.remember(BandMemory.FED)
        ctx.emit("meet.feeds", rule="meet.reaction", food=say("name.rations", n=rations))
        factions.note_gift(ctx, band, spokesman(ctx, band))
        _sway(ctx, band, 1)


class AskForNews(InMeeting, tag="ask"):
    """The indifferent sell a rumour, the talkative give one, and the helpful tell all that they know."""

    def check(self, ctx: Context) -> None:
        band = self.band(ctx)
        if band.attitude != "helpful":
            self.check_untried(ctx, BandMemory.ASKED_FOR_NEWS)
        will_talk = band.attitude != "unfriendly" and _understands(ctx, self.language(ctx))
        if not will_talk or not bargaining.rumours_to_tell(ctx, band):
            raise Refused("nothing_to_say")
        price = bargaining.rumour_price(ctx, band)
        if paying.payment(ctx, price) is None:
            raise Unaffordable("needs", item=money(price))

    def quote(self, ctx: Context) -> Quote:
        price = bargaining.price_to_show(ctx, bargaining.rumour_price(ctx, self.band(ctx)))
        label = say("option.buy_news" if price else "option.ask", price=money(price))
        return Quote(label, rule="meet.reaction", drawbacks={Drawback.COSTS_MONEY} if price else set())

    def run(self, ctx: Context) -> None:
        band = self.band(ctx)
        rumour = bargaining.rumours_to_tell(ctx, band)[0]
        if price := bargaining.rumour_price(ctx, band):
            bargaining.hand_over(ctx, band, price)
        band.remember(BandMemory.ASKED_FOR_NEWS)
        ctx.state.rumours.append(rumour)
        ctx.emit("meet.rumour", rule="meet.reaction", tone="prose", text=rumour)
        ctx.ask(Meeting(band.id))


class PassBy(InMeeting, tag="pass"):
    """Ends the meeting. The unfriendly may not allow it."""

    def _passing_roll(self, ctx: Context) -> Check | None:
        band = self.band(ctx)
        if band.attitude != "unfriendly" or monsters.behaves(ctx, band, "shuns_light"):
            return None
        return Check(
            ctx.cite("meet.reaction"),
            say("roll.let_pass"),
            sides=6,
            number=2,
            goal="at_least",
            target=terms(base=ctx.tuning.meetings.let_pass),
        )

    def quote(self, ctx: Context) -> Quote:
        if check := self._passing_roll(ctx):
            return Quote(
                say("option.push_past"),
                chance=check.chance(),
                detail=[say("detail.or_fight")],
                rule="meet.reaction",
            )
        return Quote(say("option.pass_by"), rule="meet.reaction")

    def run(self, ctx: Context) -> None:
        band = self.band(ctx)
        check = self._passing_roll(ctx)
        rolls = [ctx.roll(check)] if check else []
        if rolls and not rolls[0].passed:
            _sway(ctx, band, -1, *rolls)
        else:
            band.met = True
            band.forget(BandMemory.BACKED_AWAY_FROM)
            band.remember(BandMemory.PASSED_BY)
            ctx.emit("meet.parts", rule="meet.reaction", rolls=rolls)


class BackAway(InMeeting, tag="back_away"):
    """Ends the meeting by retreating. Wanderers then move on within a minute."""

    def _path(self, ctx: Context) -> list[Pos]:
        members = ctx.members(self.band(ctx))
        return retreat.way_out(ctx, members, ctx.tuning.meetings.back_away_feet, past=False)

    def check(self, ctx: Context) -> None:
        if not self._path(ctx):
            raise Refused("cornered")

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.back_away"), rule="meet.reaction", path=self._path(ctx))

    def run(self, ctx: Context) -> None:
        band = self.band(ctx)
        path = self._path(ctx)
        band.remember(BandMemory.BACKED_AWAY_FROM)
        band.met = True
        band.leaves_at = min(band.leaves_at, ctx.state.clock + MINUTE)
        ctx.emit("meet.backs_away", rule="meet.reaction")
        retreat.mark_to_avoid(ctx, band)
        retreat.run(ctx, path)


class HideFromBand(InMeeting, tag="hide"):
    """Hides from the band. It works only at a distance, while they have seen no more than a light."""

    def check(self, ctx: Context) -> None:
        band = self.band(ctx)
        spoken = any(map(band.remembers, CONTACTS))
        if spoken or feet(nearest(ctx, band).at, ctx.leader.at) < ctx.tuning.meetings.hide_feet:
            raise Refused("nowhere_to_hide")
        stealth.hiding_odds(ctx)

    def quote(self, ctx: Context) -> Quote:
        return stealth.hiding_quote(ctx, self.cost_of_failure(ctx))

    def run(self, ctx: Context) -> None:
        band = self.band(ctx)
        if not stealth.lie_low(ctx, band):
            _sway(ctx, band, -1)


class ReadyUnseen(InMeeting, tag="betray"):
    """Slips a weapon into a hand during the talk, to strike before they know it."""

    def check(self, ctx: Context) -> None:
        if self.band(ctx).attitude == "unfriendly" or not self.language(ctx):
            raise Refused("on_their_guard")
        best_at_sleight(ctx)

    def quote(self, ctx: Context) -> Quote:
        who, check = best_at_sleight(ctx)
        quote = Quote(say("option.betray", who=who.name), chance=check.chance(), rule="skill.sleight")
        return factions.with_warning(ctx, self.band(ctx), quote)

    def run(self, ctx: Context) -> None:
        fights.note_first_blow(ctx, self.band(ctx))
        fights.begin(ctx, self.band(ctx), "ambush" if _try_sleight(ctx, "sleight.readies") else "foes")


class StartFight(InMeeting, tag="fight"):
    def quote(self, ctx: Context) -> Quote:
        return factions.with_warning(ctx, self.band(ctx), Quote(say("option.fight")))

    def run(self, ctx: Context) -> None:
        fights.begin(ctx, self.band(ctx), "party")
