"""Reading stonework and inscriptions."""

from crawler.content.adventure import Writing
from crawler.core.clock import MINUTE, TURN
from crawler.core.phrase import say
from crawler.core.rolls import Check, any_of
from crawler.engine.base_commands import AtCell, need_light
from crawler.engine.clock import timekeeping
from crawler.engine.dungeon import searching
from crawler.engine.map import mapping
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import Challenge
from crawler.engine.party import languages
from crawler.engine.party.languages import read_out
from crawler.engine.party.skill_checks import best_at


class Study(Command, tag="study"):
    """A turn spent on the room's masonry. The roll is secret, so finding nothing proves nothing."""

    def _mason(self, ctx: Context) -> tuple[Creature, Check]:
        best = best_at(ctx, (Challenge("architecture", who) for who in ctx.walkers))
        if not best or not best[1].chance():
            raise Refused("no_chance")
        return best

    def check(self, ctx: Context) -> None:
        need_light(ctx)
        self._mason(ctx)

    def quote(self, ctx: Context) -> Quote:
        who, check = self._mason(ctx)
        return Quote(say("option.study", who=who.name), TURN, check.chance(), rule="skill.architecture")

    def run(self, ctx: Context) -> None:
        who, check = self._mason(ctx)
        roll = ctx.roll(check, "secrets")
        cells = searching.covered(ctx, searching.area(ctx)) if roll.passed else []
        finds = [at for at in cells if ctx.site.place(at).masonry and ctx.first_time(at, "masonry")]
        timekeeping.spend(ctx, TURN)
        for at in finds:
            text = ctx.site.place(at).masonry
            note = mapping.annotate(ctx, at)
            note.clue = text
            note.tested = False
            ctx.emit(
                "study.finds",
                rule="skill.architecture",
                rolls=[roll],
                tone="good",
                alert=True,
                who=who.name,
                text=text,
            )
        if not finds:
            ctx.emit(
                "study.rolled",
                rule="skill.architecture",
                rolls=[roll],
                tone="quiet",
                secret=True,
                who=who.name,
            )
            ctx.emit("study.nothing", rule="skill.architecture", who=who.name)


class Read(AtCell, tag="read"):
    """Reads an inscription, if anyone knows its language or turns out to."""

    def _writing(self, ctx: Context) -> Writing:
        feature = ctx.site.place(self.at).feature
        if not mapping.note(ctx, self.at).feature or not feature or not feature.writing:
            raise Refused("nothing_to_read")
        return feature.writing

    def _chance(self, ctx: Context) -> float:
        language = self._writing(ctx).language
        if languages.readers(ctx, language):
            return 1
        return any_of(check.chance() for _, check in languages.untried(ctx, language))

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        language = self._writing(ctx).language
        need_light(ctx)
        if not languages.readers(ctx, language) and not languages.untried(ctx, language):
            raise Refused("cannot_read", language=ctx.things.languages[language].name)

    def quote(self, ctx: Context) -> Quote:
        label = say("option.read", language=ctx.things.languages[self._writing(ctx).language].name)
        chance = self._chance(ctx)
        return Quote(label, MINUTE, None if chance == 1 else chance, at=self.at, rule="skill.languages")

    def run(self, ctx: Context) -> None:
        writing = self._writing(ctx)
        languages.meet(ctx, writing.language)
        timekeeping.spend(ctx, MINUTE)
        readers = languages.readers(ctx, writing.language)
        if not readers:
            ctx.emit(
                "tongue.nobody", rule="skill.languages", language=ctx.things.languages[writing.language].name
            )
            return
        read_out(ctx, readers[0], self.at, writing)
