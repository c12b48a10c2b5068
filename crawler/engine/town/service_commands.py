"""What the people of a town can be paid for: rumours, hands, cures and learning."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from crawler.content import effects as fx
from crawler.content.town import Role
from crawler.core.phrase import listed, say
from crawler.core.rolls import Check, terms
from crawler.engine.base_commands import member
from crawler.engine.creatures import damage
from crawler.engine.effects.applying import Apply
from crawler.engine.items import identification, inventory
from crawler.engine.items.money import money
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.consequences import Source
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature, Service
from crawler.engine.model.item import Item
from crawler.engine.party import followers
from crawler.engine.town import expenses, facilities, rumours, succession
from crawler.engine.town.facilities import copper
from crawler.engine.town.market_commands import InTown
from crawler.engine.wilderness import animals


class BuyDrinks(Command, tag="rumour"):
    def check(self, ctx: Context) -> None:
        if not rumours.has_news(ctx):
            raise Refused("nothing_to_say")
        expenses.need(ctx, copper(ctx.tuning.town.drinks))

    def quote(self, ctx: Context) -> Quote:
        price = money(copper(ctx.tuning.town.drinks))
        return Quote(say("option.rumour"), detail=[say("detail.rumour")], rule="town.rumours", cost=price)

    def run(self, ctx: Context) -> None:
        ctx.state.bank -= copper(ctx.tuning.town.drinks)
        ctx.emit("home.rumour", "town.rumours", tone="prose", text=(rumour := rumours.next_rumour(ctx)))
        ctx.state.town.heard.append(rumour)


class Recruit(Command, tag="recruit"):
    """Takes on one of those waiting in the tavern, counted from 0, as a full member."""

    candidate: int = 0

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(number) for number in range(len(ctx.state.town.candidates))]

    def check(self, ctx: Context) -> None:
        if not 0 <= self.candidate < len(ctx.state.town.candidates):
            raise Refused("no_such_choice")
        if len(ctx.adventurers) >= ctx.tuning.largest_party or not followers.has_room(ctx):
            raise Refused("company_full")

    def quote(self, ctx: Context) -> Quote:
        who = ctx.state.town.candidates[self.candidate]
        label = say("option.recruit", who=who.name, title=ctx.rules.title(who), hp=who.hp)
        return Quote(label, detail=listed(inventory.names_of(ctx, who.items)), rule="town.company")

    def run(self, ctx: Context) -> None:
        followers.join(ctx, who := ctx.state.town.candidates.pop(self.candidate))
        ctx.emit("home.recruited", "town.company", tone="good", who=who.name)


class Hire(InTown, tag="hire"):
    """Posts a notice, offering `pay` per cent of the usual wage. The most charming member talks."""

    role: str
    pay: Annotated[int, Meta(ge=10, le=1000)] = 100

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        generous = 100 + ctx.tuning.town.hiring.raise_per_point
        return [
            cls(name, pay)
            for name, role in ctx.tuning.town.roles.items()
            for pay in (100, generous)[: 1 + bool(role.wage)]
        ]

    def _terms(self, ctx: Context) -> tuple[Role, Creature]:
        role, hiring = ctx.tuning.town.roles.get(self.role), ctx.tuning.town.hiring
        if not role or not role.for_hire or (self.pay != 100 and not role.wage):
            raise Refused("no_such_choice")
        if not ctx.land and self.role in ("guide", "teamster"):
            raise Refused("no_region")
        if not followers.has_room(ctx) if role.below else expenses.employs(ctx, self.role):
            raise Refused("company_full")
        masters = [who for who in ctx.adventurers if not role.classed or who.level > hiring.henchman_gap]
        if not masters:
            raise Refused("too_junior", n=hiring.henchman_gap + 1)
        return role, max(masters, key=lambda who: ctx.rules.edge(who, "charisma"))

    def _offer(self, ctx: Context) -> Check:
        hiring, extra = ctx.tuning.town.hiring, self.pay - 100
        pay = extra // (hiring.raise_per_point if extra > 0 else hiring.cut_per_point)
        bonus = terms(cha=ctx.rules.edge(self._terms(ctx)[1], "charisma"), pay=pay)
        return Check(
            "town.retainers", say("roll.hiring"), 6, 3, bonus, "at_least", terms(base=hiring.accepts)
        )

    def _wage(self, ctx: Context) -> int:
        return copper(self._terms(ctx)[0].wage * self.pay / 100)

    def check(self, ctx: Context) -> None:
        self._terms(ctx)
        expenses.need(ctx, copper(ctx.tuning.town.hiring.notice))

    def quote(self, ctx: Context) -> Quote:
        role, notice = self._terms(ctx)[0], money(copper(ctx.tuning.town.hiring.notice))
        label = say(
            "option.hire" if role.wage else "option.hire_on_shares",
            role=role.name,
            wage=money(self._wage(ctx)),
        )
        return Quote(label, 0, self._offer(ctx).chance(), [role.text], rule="town.retainers", cost=notice)

    def run(self, ctx: Context) -> None:
        (role, master), hiring, offer = self._terms(ctx), ctx.tuning.town.hiring, self._offer(ctx)
        ctx.state.bank -= copper(hiring.notice)
        rolls = [ctx.roll(offer, "town", secret=True)]
        if rolls[0].passed:
            rolls.append(
                ctx.roll(
                    replace(offer, label=say("roll.loyalty"), goal="none", target=[]), "town", secret=True
                )
            )
        ctx.emit("retainer.rolled", rolls=rolls, tone="quiet", secret=True)
        if not rolls[0].passed:
            ctx.emit("retainer.declines", "town.retainers", role=role.name)
            return
        morale = max(
            (score for least, score in hiring.morale if rolls[1].total >= least), default=hiring.morale[0][1]
        )
        service = Service(self.role, succession.fresh_name(ctx), self._wage(ctx), morale, master.id)
        if role.classed:
            followers.engage(ctx, succession.newcomer(ctx), service)
        elif role.below:
            followers.engage(ctx, followers.make_follower(ctx, service.name, 0, service), service)
        else:
            ctx.state.town.staff.append(service)
        ctx.emit(
            "retainer.hired", "town.retainers", tone="good", who=service.name, role=role.name, by=master.name
        )


class Dismiss(InTown, tag="dismiss"):
    name: str

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(service.name) for service in expenses.hirelings(ctx)]

    def _service(self, ctx: Context) -> Service:
        for service in expenses.hirelings(ctx):
            if service.name == self.name:
                return service
        raise Refused("no_such_member")

    def check(self, ctx: Context) -> None:
        self._service(ctx)

    def quote(self, ctx: Context) -> Quote:
        role = ctx.tuning.town.roles[self._service(ctx).role]
        return Quote(say("option.dismiss", who=self.name, role=role.name), rule="town.retainers")

    def run(self, ctx: Context) -> None:
        ctx.emit("retainer.dismissed", "town.retainers", who=self.name)
        followers.discharge(ctx, self._service(ctx))
        animals.shed_excess(ctx)


class BuyCure(InTown, tag="cure"):
    """Has the temple's priest cast a `spell` on a member."""

    spell: str
    who: int

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(spell, who.id) for spell in ctx.tuning.town.cures for who in ctx.state.party]

    def check(self, ctx: Context) -> None:
        who, spell = member(ctx, self.who, ctx.state.party), ctx.things.spells.get(self.spell)
        if (
            not spell
            or self.spell not in ctx.tuning.town.cures
            or spell.level > facilities.level(ctx, "temple")
        ):
            raise Refused("not_sold")
        wanted = (
            who.hp < who.max_hp
            if isinstance(effect, fx.Heal)
            else damage.conditions_of_sort(ctx, who, effect.sort)
            for effect in fx.walk(spell.effects)
            if isinstance(effect, fx.Heal | fx.Lift)
        )
        if not any(wanted):
            raise Refused("would_not_work", who=who.name)
        expenses.need(ctx, copper(ctx.tuning.town.cures[self.spell]))

    def quote(self, ctx: Context) -> Quote:
        spell = ctx.things.spells[self.spell]
        label = say("option.spell_on", spell=spell.name, whom=ctx.creature(self.who).name)
        return Quote(
            label,
            detail=[spell.text],
            rule="town.temple",
            cost=money(copper(ctx.tuning.town.cures[self.spell])),
        )

    def run(self, ctx: Context) -> None:
        spell, who, life = ctx.things.spells[self.spell], ctx.creature(self.who), ctx.tuning.town
        ctx.state.bank -= copper(life.cures[self.spell])
        ctx.emit(
            "home.cure",
            "town.temple",
            who=who.name,
            spell=spell.name,
            price=money(copper(life.cures[self.spell])),
        )
        source = Source(0, facilities.level(ctx, "temple") * life.priest_levels, self.spell)
        ctx.push(Apply(spell.effects, who.id, who.at, spell.name, "magic.spells", source))


class Consult(InTown, tag="consult"):
    """Has the library's sage identify an item."""

    item: int

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(item.id) for _, item in inventory.carried(ctx.state.party) if item.charm]

    def _item(self, ctx: Context) -> Item:
        found = inventory.find_item(ctx.state.party, self.item)
        if not found or not found[1].charm or found[1].charm.known:
            raise Refused("nothing_unknown")
        return found[1]

    def check(self, ctx: Context) -> None:
        self._item(ctx)
        if not facilities.level(ctx, "library"):
            raise Refused("needs", item=say("name.library"))
        expenses.need(ctx, copper(ctx.tuning.town.sage))

    def quote(self, ctx: Context) -> Quote:
        label = say("option.consult", item=inventory.name_of(ctx, self._item(ctx)))
        return Quote(label, rule="magic.items", cost=money(copper(ctx.tuning.town.sage)))

    def run(self, ctx: Context) -> None:
        ctx.state.bank -= copper(ctx.tuning.town.sage)
        identification.identify(ctx, self._item(ctx))
