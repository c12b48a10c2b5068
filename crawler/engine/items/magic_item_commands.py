"""Using scrolls, wands and potions, and finding out what they are."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from crawler.core.clock import MINUTE
from crawler.core.dice import figure_at
from crawler.core.geometry import CELL_FEET, distance
from crawler.core.phrase import Phrase, Word, listed, say
from crawler.engine.base_commands import member, need_light
from crawler.engine.clock import timekeeping
from crawler.engine.combat import walking_up
from crawler.engine.effects.applying import Apply
from crawler.engine.items import contents, identification, inventory, relics
from crawler.engine.magic import aiming, zones
from crawler.engine.magic.aiming import AimedSpell
from crawler.engine.magic.casting_commands import SpellCommand, check_voice
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.consequences import Origin, Source
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item, ItemMagic
from crawler.engine.model.ruleset import ActionKind
from crawler.engine.party import languages

CAST_FROM = ("scroll", "wand", "staff", "relic")


def _usable(ctx: Context, who: Creature) -> list[inventory.Carried]:
    """The company's magic items. In a fight, only this member's, and only those that are within reach."""
    if not ctx.state.fight:
        return [found for found in inventory.carried(ctx.company) if found.item.charm]
    magical = [found for found in inventory.carried([who]) if found.item.charm]
    return [found for found in magical if found.item.slot in ("hands", "belt", "worn")]


class Invoke(SpellCommand, tag="invoke"):
    """Casts the spell `name` from a scroll, wand, staff or relic."""

    item: int = 0

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        for caster, number in cls.casters(ctx):
            for owner, item in _usable(ctx, caster):
                for name in dict.fromkeys(item.charm.spells if item.charm else ()):
                    if caster is owner or (ctx.things.spells[name].school and not ctx.kind_of(item).relic):
                        yield from cls(name=name, who=number, item=item.id).aimed(ctx)

    def _found(self, ctx: Context) -> tuple[Creature, Item, ItemMagic]:
        for owner, item in _usable(ctx, self.caster(ctx)):
            if item.id == self.item and item.charm and identification.form_of(ctx, item) in CAST_FROM:
                return owner, item, item.charm
        raise Refused("not_at_hand" if ctx.state.fight else "no_such_item")

    def source(self, ctx: Context) -> Source:
        caster = self.caster(ctx)
        owner, item, charm = self._found(ctx)
        if not charm.known:
            raise Refused("unidentified")
        if self.name not in charm.spells:
            raise Refused("no_such_choice")
        spell = ctx.things.spells[self.name]
        if relic := ctx.kind_of(item).relic:
            if caster is not owner or (relic.works != "used" and not relics.is_working(item, relic)):
                raise Refused("not_at_hand")
            if relic.charges and not charm.charges:
                raise Refused("relic_spent")
        elif spell.school and spell.school not in ctx.rules.schools(caster):
            raise Refused("not_their_list", who=caster.name)
        elif identification.form_of(ctx, item) == "staff" and not charm.charges:
            raise Refused("staff_spent")
        is_scroll = identification.form_of(ctx, item) == "scroll"
        if is_scroll and ctx.on_a_map:
            need_light(ctx)
            if zones.is_silent(ctx, caster.at):
                raise Refused("silenced", who=caster.name)
        # A wand, a relic or a scroll of protection works at its own level. A spell is read at the reader's.
        if not is_scroll or not spell.school:
            if ctx.state.fight:
                ctx.rules.action_cost(ctx, caster, "use")
            return Source(caster.id, charm.level, self.name, about=charm.about)
        if not identification.can_read(ctx, caster, item, spell):
            raise Refused("cannot_make_out", who=caster.name)
        check_voice(ctx, caster)
        return Source(caster.id, caster.level, self.name)

    def _action(self, ctx: Context) -> ActionKind:
        _, item, _ = self._found(ctx)
        is_read = identification.form_of(ctx, item) == "scroll" and ctx.things.spells[self.name].school
        return "cast" if is_read else "use"

    def walk_first(self, ctx: Context, shot: AimedSpell) -> Command | None:
        by_touch = figure_at(shot.way.feet, shot.source.level) <= CELL_FEET
        if not (ctx.state.fight and shot.target and by_touch):
            return None
        try:
            return walking_up.walk_to(ctx, shot.at, self._action(ctx))
        except Refused:
            # The spell's own refusal is the better one, since it gives the range.
            return None

    def heading(self, ctx: Context, spell: Word) -> Phrase:
        _, item, charm = self._found(ctx)
        if relic := ctx.kind_of(item).relic:
            key = "option.invoke_charged" if relic.charges else "option.invoke_relic"
            return say(key, spell=spell, item=relic.name, n=charm.charges)
        return say(f"option.invoke_{identification.form_of(ctx, item)}", spell=spell, n=charm.charges)

    def quote(self, ctx: Context) -> Quote:
        quote = walking_up.with_walk(ctx, super().quote(ctx), self.walk_first(ctx, self.shot(ctx)))
        _, item, _ = self._found(ctx)
        if relic := ctx.kind_of(item).relic:
            # The last line is the spell's description, which gives way to the relic's.
            return replace(quote, detail=[*quote.detail[:-1], relic.text], rule="relic.prices")
        return quote

    def run(self, ctx: Context) -> None:
        shot = self.shot(ctx)
        if walk := self.walk_first(ctx, shot):
            walking_up.walk_and_then(ctx, walk, self, shot.at)
            return
        action = self._action(ctx)
        owner, item, _ = self._found(ctx)
        form = identification.form_of(ctx, item)
        spell = ctx.things.spells[self.name]
        rule = "magic.scroll" if form == "scroll" else "magic.items"
        name = inventory.name_of(ctx, item)
        ctx.emit(f"magic.invokes_{form}", rule=rule, who=shot.caster.name, spell=spell.name, item=name)
        identification.spend_charge(ctx, owner, item, self.name)
        self.finish(ctx, shot, action)
        if relic := ctx.kind_of(item).relic:
            ctx.push(Apply(relic.cost, owner.id, owner.at, relic.name, Origin.RELIC_PRICE))


class Drink(Command, tag="drink"):
    """A potion works on whoever drinks it, known or not: its owner, or the member it is given `to`."""

    item: int
    to: int = 0

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        potions = [
            item for _, item in _usable(ctx, ctx.actor) if identification.form_of(ctx, item) == "potion"
        ]
        return [cls(item.id, who.id) for item in potions for who in ctx.state.party]

    def _found(self, ctx: Context) -> tuple[Creature, Item, Creature]:
        """The potion's owner, the potion and the drinker."""
        for owner, item in _usable(ctx, ctx.actor):
            if item.id == self.item and identification.form_of(ctx, item) == "potion":
                present = ctx.state.party if ctx.state.fight or ctx.state.home else ctx.company
                living = [who for who in present if not who.death]
                return owner, item, member(ctx, self.to or owner.id, living)
        raise Refused("not_at_hand" if ctx.state.fight else "no_such_item")

    def check(self, ctx: Context) -> None:
        owner, _, drinker = self._found(ctx)
        if ctx.state.fight:
            ctx.rules.action_cost(ctx, owner, "use")
            if distance(owner.at, drinker.at) > 1 or drinker.site != ctx.state.site:
                raise Refused("out_of_reach")

    def quote(self, ctx: Context) -> Quote:
        _, item, drinker = self._found(ctx)
        name = inventory.name_of(ctx, item)
        facts = [fact for fact in contents.facts(ctx.things, item) if isinstance(fact, Phrase)]
        label = say("option.drink", who=drinker.name, item=name)
        return Quote(label, detail=listed(facts), rule="magic.items", topic=say("option.drinking", item=name))

    def run(self, ctx: Context) -> None:
        owner, item, drinker = self._found(ctx)
        assert item.charm
        ctx.emit("magic.drinks", rule="magic.items", who=drinker.name, item=inventory.name_of(ctx, item))
        identification.identify(ctx, item)
        inventory.remove(ctx, owner.items, item)
        grace = 0
        if ctx.state.fight:
            ctx.rules.pay_for_action(ctx, owner, "use")
            grace = ctx.rules.spell_grace
        cause = say("name.one", name=ctx.kind_of(item).name)
        # The last step pushed is the first to run.
        for name in reversed(item.charm.spells):
            spell = ctx.things.spells[name]
            source = Source(drinker.id, item.charm.level, name, grace=grace)
            if aiming.affects(ctx, spell, drinker, source.level):
                effects = [*spell.effects, *spell.once]
                ctx.push(Apply(effects, drinker.id, drinker.at, cause, Origin.SPELL, source))
            else:
                ctx.emit("magic.unaffected", rule="magic.spells", who=[drinker.name], n=1)


class Decipher(Command, tag="decipher"):
    """Spends a minute on an unread scroll or book. Only some can read magical script."""

    item: int

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [
            cls(item.id) for _, item in inventory.carried(ctx.company) if identification.is_script(ctx, item)
        ]

    def _plan(self, ctx: Context) -> tuple[Item, list[Creature]]:
        """The item, and those who will make it out with no roll."""
        found = inventory.find_item(ctx.company, self.item)
        if not found or not found.item.charm or not identification.is_script(ctx, found.item):
            raise Refused("no_such_item")
        item = found.item
        charm = found.item.charm
        language = identification.language_of(ctx, item)
        magic_readers = [
            who for who in ctx.walkers if ctx.rules.reads_magic(who) and who.id not in charm.readers
        ]
        if identification.is_arcane_script(ctx, item) and not magic_readers:
            raise Refused("needs_read_magic")
        can_be_identified = not charm.known and languages.readers(ctx, language)
        if not (magic_readers or can_be_identified or languages.untried(ctx, language)):
            why = "nothing_to_read" if charm.known else "cannot_read"
            raise Refused(why, language=ctx.things.languages[language].name)
        return item, magic_readers

    def check(self, ctx: Context) -> None:
        self._plan(ctx)
        if ctx.on_a_map:
            need_light(ctx)

    def quote(self, ctx: Context) -> Quote:
        item, _ = self._plan(ctx)
        return Quote(say("option.decipher", item=inventory.name_of(ctx, item)), MINUTE, rule="magic.scroll")

    def run(self, ctx: Context) -> None:
        item, magic_readers = self._plan(ctx)
        language = identification.language_of(ctx, item)
        timekeeping.spend(ctx, MINUTE)
        for who in magic_readers:
            identification.decipher(ctx, who, item)
        if not magic_readers:
            languages.meet(ctx, language)
            if languages.readers(ctx, language):
                identification.identify(ctx, item)
            else:
                ctx.emit("tongue.nobody", rule="magic.scroll", language=ctx.things.languages[language].name)
