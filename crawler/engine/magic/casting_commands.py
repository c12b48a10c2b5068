"""Casting a spell: choosing its target, showing what it will cover, and letting it go."""

from collections.abc import Iterable, Iterator
from typing import Self

from msgspec.structs import replace

from crawler.content import effects as fx
from crawler.content.items import COPPER_A_SILVER
from crawler.content.spells import SpellUse
from crawler.core.clock import HOUR, ROUND
from crawler.core.dice import figure_at, worked_out
from crawler.core.geometry import CELL_FEET, Pos, distance, feet
from crawler.core.phrase import Phrase, Word, listed, say
from crawler.engine.base_commands import member
from crawler.engine.clock import timekeeping
from crawler.engine.combat import fights, walking_up
from crawler.engine.creatures import conditions, traits
from crawler.engine.effects import creature_effects
from crawler.engine.items import inventory
from crawler.engine.items.money import money
from crawler.engine.magic import aiming, casting, special_spells, zones
from crawler.engine.magic.aiming import AimedSpell
from crawler.engine.map import mapping
from crawler.engine.model.command import Aim, Command, Drawback, Quote, Refused
from crawler.engine.model.consequences import Source
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import ActionKind
from crawler.engine.monsters import monsters
from crawler.engine.town import days, expenses, facilities


class SpellCommand(Command, kw_only=True):
    """What casting has in common, whether from memory or from an item. `target` is a creature, `at` a cell
    and `on` an item, as the spell's `way` needs.
    """

    name: str = ""
    way: int = 0
    who: int = 0
    target: int = 0
    at: Pos | None = None
    on: int = 0
    amount: int = 0

    def caster(self, ctx: Context) -> Creature:
        return ctx.actor if ctx.state.fight else member(ctx, self.who)

    def source(self, ctx: Context) -> Source:
        """Raises `Refused` unless the caster has the spell, and is free to use it."""
        raise NotImplementedError

    @classmethod
    def casters(cls, ctx: Context) -> list[tuple[Creature, int]]:
        """Those who could cast now, each with the `who` that names them."""
        return [(ctx.actor, 0)] if ctx.state.fight else [(who, who.id) for who in ctx.walkers]

    def aimed(self, ctx: Context) -> Iterator[Self]:
        """This command at each target worth listing."""
        try:
            caster = self.caster(ctx)
            level = self.source(ctx).level
        except Refused:
            return
        for number, way in enumerate(ctx.things.spells[self.name].ways):
            if aiming.moment(ctx) in way.when:
                yield from replace(self, way=number)._at_each_target(ctx, caster, way, level)

    def _at_each_target(self, ctx: Context, caster: Creature, way: SpellUse, level: int) -> list[Self]:
        if way.target == "self":
            return [self]
        if way.target == "item":
            items = (item for _, item in inventory.carried(ctx.company))
            return [replace(self, on=item.id) for item in items if item.charm and not item.charm.known]
        if way.target in ("ally", "fallen"):
            allies = _allies(ctx, way)
            if any(isinstance(effect, fx.Heal) for effect in way.effects):
                allies.sort(key=lambda who: who.hp / max(1, who.max_hp))
            return [replace(self, target=who.id) for who in allies]
        if way.target == "foe":
            foes = sorted(_foes(ctx), key=lambda foe: distance(foe.at, caster.at))
            return [replace(self, target=foe.id) for foe in foes]
        if not ctx.on_a_map:
            return []
        return [replace(self, at=at) for at in aiming.cells_worth_listing(ctx, caster, way, level)]

    def shot(self, ctx: Context) -> AimedSpell:
        """The spell as this command aims it. Raises `Refused` if it cannot be cast so."""
        caster = self.caster(ctx)
        source = self.source(ctx)
        ways = ctx.things.spells[source.spell].ways
        if not 0 <= self.way < len(ways) or self.amount < 0:
            raise Refused("no_such_choice")
        way = ways[self.way]
        source = replace(source, item=self.on, amount=self.amount)
        if aiming.moment(ctx) not in way.when:
            raise Refused("wrong_moment")
        if way.target in aiming.CELL_TARGETS:
            if not self.at or not ctx.on_a_map or not aiming.CELL_TARGETS[way.target](ctx, self.at):
                raise Refused(f"aim_at_{way.target}")
            shot = AimedSpell(caster, way, source, self.at)
        else:
            target = self._creature(ctx, caster, way)
            shot = AimedSpell(caster, way, source, target.at, target)
            if not way.radius and (
                not aiming.affects(ctx, way, target, source.level) or aiming.is_needless(ctx, shot, target)
            ):
                raise Refused("would_not_work", who=ctx.name(target))
        if not self.walk_first(ctx, shot):
            aiming.check_range(ctx, shot)
        return shot

    def walk_first(self, ctx: Context, shot: AimedSpell) -> Command | None:
        """The walk that brings the target within touch, if one is needed and the rules allow it."""
        return None

    def _creature(self, ctx: Context, caster: Creature, way: SpellUse) -> Creature:
        if way.target == "item":
            found = inventory.find_item(ctx.company, self.on)
            if not found or not found[1].charm or found[1].charm.known:
                raise Refused("nothing_unknown")
        if way.target in ("self", "item"):
            return caster
        if way.target != "foe":
            return member(ctx, self.target or caster.id, _allies(ctx, way))
        for foe in _foes(ctx):
            if foe.id == self.target:
                return foe
        raise Refused("no_such_target")

    def check(self, ctx: Context) -> None:
        spell = ctx.things.spells[self.shot(ctx).source.spell]
        if spell.needs and not (ctx.state.home and facilities.level(ctx, spell.needs) >= spell.level):
            raise Refused("needs", item=say(f"name.{spell.needs}"))
        expenses.check_affordable(ctx, spell.silver * COPPER_A_SILVER)

    def heading(self, ctx: Context, spell: Word) -> Phrase:
        """The start of the option's label, which says where the spell comes from."""
        raise NotImplementedError

    def quote(self, ctx: Context) -> Quote:
        shot = self.shot(ctx)
        spell = ctx.things.spells[shot.source.spell]
        way = shot.way
        name = say("name.way", spell=spell.name, way=way.label) if way.label else spell.name
        topic = self.heading(ctx, name)
        if not ctx.state.fight:
            topic = say("option.power_by", who=shot.caster.name, what=topic)
        caught = _caught(ctx, shot)
        catches_friends = shot.way.catches != "friends" and any(who.is_hero for who in caught)
        drawbacks = {Drawback.CATCHES_FRIENDS} if catches_friends else set()
        if any(special_spells.warnings(ctx, way.once, shot.caster)):
            drawbacks.add(Drawback.FUTILE)
        return Quote(
            self._label(ctx, shot, topic),
            seconds=0 if ctx.state.fight else spell.hours * HOUR or ROUND,
            chance=_chance(ctx, shot),
            detail=[*_warnings(ctx, shot, caught), worked_out(spell.text, shot.source.level)],
            drawbacks=drawbacks,
            at=shot.at if ctx.on_a_map and way.target != "self" else None,
            rule="magic.spells",
            cost=_cost(ctx, spell.silver, spell.hours),
            topic=topic,
            aim=_aim(ctx, shot),
        )

    def _label(self, ctx: Context, shot: AimedSpell, topic: Phrase) -> Phrase:
        if shot.way.target == "self":
            return topic
        if shot.way.target == "item" and (found := inventory.find_item(ctx.company, self.on)):
            return say("option.spell_on", spell=topic, whom=inventory.name_of(ctx, found[1]))
        if shot.target and shot.target.is_hero:
            return say("option.spell_on", spell=topic, whom=shot.target.name)
        mark = shot.target or next((foe for foe in _foes(ctx) if foe.at == shot.at), None)
        what = ctx.name(mark) if mark else mapping.landmark(ctx, shot.at)
        return say("option.spell_at", spell=topic, whom=what, where=mapping.whither(ctx, shot.at))

    def finish(self, ctx: Context, shot: AimedSpell, action: ActionKind) -> None:
        """Pay the spell's price in money and time, and let it take effect."""
        spell = ctx.things.spells[shot.source.spell]
        ctx.state.bank -= spell.silver * COPPER_A_SILVER
        if ctx.state.fight:
            ctx.rules.pay_for_action(ctx, shot.caster, action)
        elif ctx.state.home and spell.hours:
            ctx.push(days.Stay(ctx.state.clock + spell.hours * HOUR))
        else:
            timekeeping.spend(ctx, spell.hours * HOUR or ROUND)
        casting.take_effect(ctx, shot)


def _allies(ctx: Context, way: SpellUse) -> list[Creature]:
    """The members whom a spell can be laid on. One for the `fallen` can also reach those dead of poison."""
    party = ctx.state.party
    if ctx.state.fight:
        near = [who for who in party if who.site == ctx.state.site]
    elif ctx.state.home:
        near = party
    else:
        near = [*ctx.company, *(who for who in party if _lies_dead_nearby(ctx, who))]
    return [who for who in near if not who.death or (way.target == "fallen" and who.death.poison)]


def _lies_dead_nearby(ctx: Context, who: Creature) -> bool:
    if not who.death or who.carried_by or not ctx.on_a_map or who.site != ctx.state.site:
        return False
    return feet(who.at, ctx.leader.at) <= ctx.tuning.scattered_feet


def _foes(ctx: Context) -> list[Creature]:
    if ctx.state.fight:
        return fights.targets(ctx)
    return monsters.perceived(ctx) if ctx.on_a_map else []


def _aim(ctx: Context, shot: AimedSpell) -> Aim | None:
    """The range and area to show, for a spell that is pointed at something on the map."""
    target = shot.way.target
    reach = figure_at(shot.way.feet, shot.source.level)
    by_touch = target in ("ally", "fallen") and reach <= CELL_FEET
    if not ctx.on_a_map or target in ("self", "item") or by_touch:
        return None
    return Aim(aiming.origin(ctx, shot.caster), reach, aiming.known_area(ctx, shot))


def _chance(ctx: Context, shot: AimedSpell) -> float | None:
    """For a spell that opens with one creature's save, the chance that it goes the party's way."""
    save = shot.way.effects[0] if shot.way.effects else None
    if not isinstance(save, fx.Save) or not shot.target or shot.way.radius:
        return None
    check = creature_effects.saving_throw(ctx, save, shot.target, shot.source)
    if not check:
        return None
    return check.chance() if shot.target.is_hero else 1 - check.chance()


def _caught(ctx: Context, shot: AimedSpell) -> list[Creature]:
    """Those whom a spell with an area would affect, as far as the party knows."""
    if not (shot.way.radius and shot.way.effects):
        return []
    reached = aiming.in_the_area(ctx, shot, known_only=True)
    return [who for who in reached if aiming.affects(ctx, shot.way, who, shot.source.level)]


def _cost(ctx: Context, silver: int, hours: int) -> Word:
    """A spell's own price and, in town, the board for the nights that it takes, if that can be paid."""
    price = silver * COPPER_A_SILVER
    if ctx.state.home:
        board = days.nights(ctx, ctx.state.clock + hours * HOUR) * expenses.daily_cost(ctx)
        if price + board <= ctx.state.bank:
            price += board
    return money(price) if price else ""


def _warnings(ctx: Context, shot: AimedSpell, caught: list[Creature]) -> list[str | Phrase]:
    """Whom the spell would catch, whether it would start a fight, and why it might be wasted."""
    way = shot.way
    words = []
    if friends := listed(who.name for who in caught if who.is_hero):
        words.append(say("detail.covers" if way.catches == "friends" else "detail.catches", who=friends))
    if foes := [who for who in caught if not who.is_hero]:
        words.append(say("detail.covers", who=monsters.head_count(ctx, foes)))
    if not ctx.state.fight and aiming.those_attacked(ctx, shot, known_only=True):
        words.append(say("detail.provokes"))
    return listed([*words, *special_spells.warnings(ctx, way.once, shot.caster)])


def check_voice(ctx: Context, who: Creature) -> None:
    """Raises `Refused` unless they are free to speak a spell, and can pay for it in a fight."""
    if zones.is_silent(ctx, who.at):
        raise Refused("silenced", who=who.name)
    ctx.rules.check_can_cast(ctx, who)
    if ctx.state.fight:
        ctx.rules.action_cost(ctx, who, "cast")


class CastPrepared(SpellCommand, tag="cast"):
    """Casts a prepared spell, which uses it up."""

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        for caster, number in cls.casters(ctx):
            for name in dict.fromkeys(caster.spells):
                yield from cls(name=name, who=number).aimed(ctx)

    def source(self, ctx: Context) -> Source:
        caster = self.caster(ctx)
        if self.name not in caster.spells:
            raise Refused("not_prepared", who=caster.name)
        check_voice(ctx, caster)
        return Source(caster.id, caster.level, self.name)

    def heading(self, ctx: Context, spell: Word) -> Phrase:
        copies = self.caster(ctx).spells.count(self.name)
        return say("option.cast_copies" if copies > 1 else "option.cast", spell=spell, n=copies)

    def run(self, ctx: Context) -> None:
        shot = self.shot(ctx)
        shot.caster.spells.remove(self.name)
        rule = "magic.round" if ctx.state.fight else "magic.hands"
        ctx.emit("magic.casts", rule=rule, who=shot.caster.name, spell=ctx.things.spells[self.name].name)
        self.finish(ctx, shot, "cast")


class Rouse(Command, tag="rouse"):
    """Slaps awake a companion in a magical sleep."""

    target: int

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(who.id) for who in ctx.state.party if traits.has(ctx, who, "wakes")]

    def check(self, ctx: Context) -> None:
        sleeper = member(ctx, self.target, [who for who in ctx.state.party if traits.has(ctx, who, "wakes")])
        if sleeper.site != ctx.state.site or not (ctx.state.fight or mapping.within_reach(ctx, sleeper.at)):
            raise Refused("out_of_reach")
        if ctx.state.fight:
            ctx.rules.action_cost(ctx, ctx.actor, "use")
            self._walk(ctx)

    def _walk(self, ctx: Context) -> Command | None:
        return walking_up.walk_to(ctx, ctx.creature(self.target).at, "use") if ctx.state.fight else None

    def quote(self, ctx: Context) -> Quote:
        quote = Quote(say("option.rouse", who=ctx.creature(self.target).name), rule="magic.spells")
        return walking_up.with_walk(ctx, quote, self._walk(ctx))

    def run(self, ctx: Context) -> None:
        if walk := self._walk(ctx):
            walking_up.walk_and_then(ctx, walk, self, ctx.creature(self.target).at)
            return
        if ctx.state.fight:
            ctx.rules.pay_for_action(ctx, ctx.actor, "use")
        conditions.cure_all_with(ctx, ctx.creature(self.target), "wakes")
