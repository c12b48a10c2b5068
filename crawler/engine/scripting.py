"""The effects that move a story on: questions, changed ground, factions and endings."""

from collections.abc import Iterable
from typing import Self

from crawler.content import effects as fx
from crawler.content.adventure import Choice
from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, Word, say
from crawler.core.records import Tagged
from crawler.engine import expedition, fights, inventory
from crawler.engine.command import Command, Quote, Refused
from crawler.engine.context import Context
from crawler.engine.effects import Apply
from crawler.engine.magic import auras
from crawler.engine.state import Condition, Creature, Decision
from crawler.world import grid
from crawler.world.site import glyph_of

VANISHED = "vanished"


def apply(ctx: Context, effect: fx.Scripted, who: Creature, at: Pos, cause: Word) -> None:
    state = ctx.state
    match effect:
        case fx.ClearFlag():
            state.flags = [flag for flag in state.flags if flag != effect.flag]
        case fx.Ask() if ctx.walkers:
            ctx.emit("prose", tone="prose", alert=True, text=effect.text)
            ctx.ask(Question(effect, who.id, at, cause))
        case fx.Transport() if ctx.on_a_map:
            _transport(ctx, effect)
        case fx.Reshape() if ctx.on_a_map:
            _reshape(ctx, effect)
        case fx.Stance():
            state.stances = {tag: stance for tag, stance in state.stances.items() if tag != effect.tag} | {
                effect.tag: effect.attitude
            }
            fighting = state.fight.bands if state.fight else []
            for one in _tagged(ctx, effect.tag):
                if one.band not in fighting:
                    band = ctx.band(one.band)
                    band.attitude, band.met = effect.attitude, band.met and effect.attitude != "hostile"
        case fx.Withdraw():
            state.departed = sorted({*state.departed, effect.tag})
            for one in _tagged(ctx, effect.tag):
                one.away, one.conditions = True, [Condition(VANISHED, cause)]
        case fx.Ending() if effect.title not in state.endings:
            state.endings.append(effect.title)
            ctx.emit("end.won", tone="good", alert=True, title=effect.title, text=effect.text)


def _tagged(ctx: Context, tag: str) -> list[Creature]:
    return [one for one in ctx.state.monsters if not one.death and tag in auras.tags(ctx, one)]


def _transport(ctx: Context, effect: fx.Transport) -> None:
    site = ctx.sites.get(effect.level or ctx.state.site)
    cells = site.marks.get(effect.place, []) if site else []
    rows = (
        ctx.state.sites[site.id].cells if site and site.id in ctx.state.sites else site.cells if site else []
    )
    if not site or not (landings := [at for at in cells if grid.cell(rows, at) in grid.WALKABLE]):
        return
    if ctx.state.fight:
        fights.end(ctx, fled=True)
    for who in ctx.state.party:
        who.waiting = False
    ctx.interrupt()
    if ctx.walkers:
        expedition.arrive(ctx, site.id, landings[0])


def _reshape(ctx: Context, effect: fx.Reshape) -> None:
    """Nobody is walled in where they stand, and stairs stay stairs."""
    glyph = glyph_of(effect.terrain)
    standing = {who.at for who in (*ctx.state.party, *ctx.state.monsters) if who.site == ctx.state.site}
    for at in ctx.site.marks.get(effect.place, ()):
        if at not in ctx.site.stairs and (glyph in grid.WALKABLE or at not in standing):
            grid.put(ctx.here.cells, at, glyph)
            ctx.here.fastenings.pop(at, None)
            if known := ctx.chart.notes.get(at):
                known.fastening = ""
    ctx.state.trail = [at for at in ctx.state.trail if grid.cell(ctx.here.cells, at) not in grid.SOLID] or [
        ctx.leader.at
    ]


def check_terms(ctx: Context, choice: Choice | fx.Answer) -> None:
    flags = ctx.state.flags
    if choice.unless in flags or (choice.flag and choice.flag not in flags):
        raise Refused("no_such_choice")
    needed = max(1, choice.spends)
    if choice.needs and inventory.count_kind(ctx.company, choice.needs) < needed:
        raise Refused("needs", item=inventory.some(ctx.things.items[choice.needs], needed))


def price_of(ctx: Context, choice: Choice | fx.Answer) -> list[str | Phrase]:
    if not choice.spends:
        return []
    return [say("detail.spends", item=inventory.some(ctx.things.items[choice.needs], choice.spends))]


class Question(Tagged, Decision, tag="question"):
    ask: fx.Ask
    who: int
    at: Pos
    cause: Word

    def commands(self, ctx: Context) -> list[type[Command]]:
        return [Reply]

    def prompt(self, ctx: Context) -> Phrase:
        return say("event.prose", text=self.ask.text)


class Reply(Command, tag="answer"):
    """Gives an `answer`, counted from 0."""

    answer: int

    @staticmethod
    def _question(ctx: Context) -> Question:
        assert isinstance(ctx.decision, Question)
        return ctx.decision

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(number) for number in range(len(cls._question(ctx).ask.answers))]

    def _chosen(self, ctx: Context) -> fx.Answer:
        answers = self._question(ctx).ask.answers
        if not 0 <= self.answer < len(answers):
            raise Refused("no_such_choice")
        return answers[self.answer]

    def check(self, ctx: Context) -> None:
        check_terms(ctx, self._chosen(ctx))

    def quote(self, ctx: Context) -> Quote:
        return Quote(
            say("option.choice", label=self._chosen(ctx).label), detail=price_of(ctx, self._chosen(ctx))
        )

    def run(self, ctx: Context) -> None:
        question, answer = self._question(ctx), self._chosen(ctx)
        inventory.use_up(ctx, answer.needs, answer.spends)
        ctx.push(Apply(answer.effects, question.who, question.at, question.cause))
