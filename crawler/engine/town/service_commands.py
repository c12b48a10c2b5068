"""What the people of a town can be paid for: rumours, hands, cures and learning."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from crawler.content import effects as fx
from crawler.content.town import Role
from crawler.core.dice import worked_out
from crawler.core.phrase import listed, say
from crawler.core.rolls import Check, terms
from crawler.engine.base_commands import member
from crawler.engine.creatures import conditions
from crawler.engine.effects.applying import Apply
from crawler.engine.items import identification, inventory
from crawler.engine.items.money import money
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.consequences import Origin, Source
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature, Service
from crawler.engine.model.item import Item
from crawler.engine.party import followers
from crawler.engine.town import expenses, facilities, rumours, succession
from crawler.engine.town.facilities import copper
from crawler.engine.town.market_commands import InTown
from crawler.engine.wilderness import animals

USUAL_PAY = 100
"""Offers of pay are in per cent of a role's wage."""


class BuyDrinks(Command, tag="rumour"):
    def check(self, ctx: Context) -> None:
        if not rumours.has_news(ctx):
            raise Refused("nothing_to_say")
        expenses.check_affordable(ctx, copper(ctx.tuning.town.drinks))

    def quote(self, ctx: Context) -> Quote:
        price = money(copper(ctx.tuning.town.drinks))
        return Quote(say("option.rumour"), detail=[say("detail.rumour")], rule="town.rumours", cost=price)

    def run(self, ctx: Context) -> None:
        ctx.state.bank -= copper(ctx.tuning.town.drinks)
        rumour = rumours.next_rumour(ctx)
        ctx.emit("home.rumour", rule="town.rumours", tone="prose", text=rumour)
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
        detail = listed(inventory.names_of(ctx, who.items))
        if spells := self._spell_names(ctx, who):
            detail.insert(0, say("detail.recruit_spells", spells=listed(spells)))
        return Quote(label, detail=detail, rule="town.company")

    def _spell_names(self, ctx: Context, who: Creature) -> list[str]:
        """Those that they have ready, have in a book, or have learned for good."""
        held = [ctx.things.spells[spell].name for spells in ctx.rules.spell_lists(who) for spell in spells]
        learned = [spell.name for spell in ctx.rules.learned_spells(who)]
        return list(dict.fromkeys([*held, *learned]))

    def run(self, ctx: Context) -> None:
        who = ctx.state.town.candidates.pop(self.candidate)
        followers.join(ctx, who)
        ctx.emit("home.recruited", rule="town.company", tone="good", who=who.name)


class Hire(InTown, tag="hire"):
    """Rule `town.retainers`: posts a notice, offering `pay` per cent of the usual wage."""

    role: str
    pay: Annotated[int, Meta(ge=10, le=1000)] = USUAL_PAY

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        for name, role in ctx.tuning.town.roles.items():
            yield cls(name)
            if role.wage:
                yield cls(name, USUAL_PAY + ctx.tuning.town.hiring.raise_per_point)

    def _role(self, ctx: Context) -> Role:
        return ctx.tuning.town.roles[self.role]

    def _employer(self, ctx: Context) -> Creature:
        """The most charming member does the talking. A henchman serves only someone well above them."""
        gap = ctx.tuning.town.hiring.henchman_gap
        employers = [who for who in ctx.adventurers if not self._role(ctx).classed or who.level > gap]
        if not employers:
            raise Refused("too_junior", n=gap + 1)
        return max(employers, key=lambda who: ctx.rules.edge(who, "charisma"))

    def _hiring_roll(self, ctx: Context) -> Check:
        hiring = ctx.tuning.town.hiring
        extra_pay = self.pay - USUAL_PAY
        pay_a_point = hiring.raise_per_point if extra_pay > 0 else hiring.cut_per_point
        return Check(
            "town.retainers",
            say("roll.hiring"),
            sides=6,
            number=3,
            bonus=terms(cha=ctx.rules.edge(self._employer(ctx), "charisma"), pay=extra_pay // pay_a_point),
            goal="at_least",
            target=terms(base=hiring.accepts),
        )

    def _wage(self, ctx: Context) -> int:
        return copper(self._role(ctx).wage * self.pay / USUAL_PAY)

    def check(self, ctx: Context) -> None:
        role = ctx.tuning.town.roles.get(self.role)
        if not role or not role.for_hire or (self.pay != USUAL_PAY and not role.wage):
            raise Refused("no_such_choice")
        if not ctx.land and self.role == "guide":
            raise Refused("no_region")
        has_vacancy = followers.has_room(ctx) if role.below else not expenses.employs(ctx, self.role)
        if not has_vacancy:
            raise Refused("company_full")
        self._employer(ctx)
        expenses.check_affordable(ctx, copper(ctx.tuning.town.hiring.notice))

    def quote(self, ctx: Context) -> Quote:
        role = self._role(ctx)
        key = "option.hire" if role.wage else "option.hire_on_shares"
        return Quote(
            say(key, role=role.name, wage=money(self._wage(ctx))),
            chance=self._hiring_roll(ctx).chance(),
            detail=[role.text],
            rule="town.retainers",
            cost=money(copper(ctx.tuning.town.hiring.notice)),
        )

    def run(self, ctx: Context) -> None:
        ctx.state.bank -= copper(ctx.tuning.town.hiring.notice)
        check = self._hiring_roll(ctx)
        answer = ctx.roll(check, "town", secret=True)
        if not answer.passed:
            ctx.emit("retainer.rolled", rolls=[answer], tone="quiet", secret=True)
            ctx.emit("retainer.declines", rule="town.retainers", role=self._role(ctx).name)
            return
        # Loyalty is a second throw of the same dice, with the same bonus.
        loyalty = ctx.roll(
            replace(check, label=say("roll.loyalty"), goal="none", target=[]), "town", secret=True
        )
        ctx.emit("retainer.rolled", rolls=[answer, loyalty], tone="quiet", secret=True)
        self._take_on(ctx, _morale_for(ctx, loyalty.total))

    def _take_on(self, ctx: Context, morale: int) -> None:
        role = self._role(ctx)
        employer = self._employer(ctx)
        service = Service(self.role, succession.fresh_name(ctx), self._wage(ctx), morale, employer.id)
        if role.classed:
            followers.engage(ctx, succession.newcomer(ctx, level=1), service)
        elif role.below:
            followers.engage(ctx, followers.make_follower(ctx, service.name, 0, service), service)
        else:
            ctx.state.town.staff.append(service)
        ctx.emit(
            "retainer.hired",
            rule="town.retainers",
            tone="good",
            who=service.name,
            role=role.name,
            by=employer.name,
        )


def _morale_for(ctx: Context, loyalty: int) -> int:
    """A new retainer's morale. A total below the table counts as its first row."""
    table = ctx.tuning.town.hiring.morale
    _, lowest = table[0]
    return max((morale for least, morale in table if loyalty >= least), default=lowest)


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
        ctx.emit("retainer.dismissed", rule="town.retainers", who=self.name)
        followers.discharge(ctx, self._service(ctx))
        animals.unload_excess(ctx)


def _would_help(ctx: Context, who: Creature, effect: fx.Effect) -> bool:
    if isinstance(effect, fx.Heal):
        return who.hp < who.max_hp
    if isinstance(effect, fx.Lift):
        return bool(conditions.conditions_of_sort(ctx, who, effect.sort))
    return False


class BuyCure(InTown, tag="cure"):
    """Has the temple's priest cast a `spell` on a member."""

    spell: str
    who: int

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(spell, who.id) for spell in ctx.tuning.town.cures for who in ctx.state.party]

    def _priest_level(self, ctx: Context) -> int:
        return facilities.level(ctx, "temple") * ctx.tuning.town.priest_levels

    def _price(self, ctx: Context) -> int:
        return copper(ctx.tuning.town.cures[self.spell])

    def check(self, ctx: Context) -> None:
        who = member(ctx, self.who, ctx.state.party)
        spell = ctx.things.spells.get(self.spell)
        is_listed = self.spell in ctx.tuning.town.cures
        if not spell or not is_listed or spell.level > facilities.level(ctx, "temple"):
            raise Refused("not_sold")
        if not any(_would_help(ctx, who, effect) for effect in fx.walk(spell.effects)):
            raise Refused("would_not_work", who=who.name)
        expenses.check_affordable(ctx, self._price(ctx))

    def quote(self, ctx: Context) -> Quote:
        spell = ctx.things.spells[self.spell]
        label = say("option.spell_on", spell=spell.name, whom=ctx.creature(self.who).name)
        text = worked_out(spell.text, self._priest_level(ctx))
        return Quote(label, detail=[text], rule="town.temple", cost=money(self._price(ctx)))

    def run(self, ctx: Context) -> None:
        spell = ctx.things.spells[self.spell]
        who = ctx.creature(self.who)
        ctx.state.bank -= self._price(ctx)
        ctx.emit(
            "home.cure", rule="town.temple", who=who.name, spell=spell.name, price=money(self._price(ctx))
        )
        source = Source(0, self._priest_level(ctx), self.spell)
        ctx.push(Apply(spell.effects, who.id, who.at, spell.name, Origin.SPELL, source))


class ConsultSage(InTown, tag="consult"):
    """Has the library's sage identify an item."""

    item: int

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(item.id) for _, item in inventory.carried(ctx.state.party) if item.charm]

    def _item(self, ctx: Context) -> Item:
        found = inventory.find_item(ctx.state.party, self.item)
        if not found or not found.item.charm or found.item.charm.known:
            raise Refused("nothing_unknown")
        return found.item

    def check(self, ctx: Context) -> None:
        self._item(ctx)
        if not facilities.level(ctx, "library"):
            raise Refused("needs", item=say("name.library"))
        expenses.check_affordable(ctx, copper(ctx.tuning.town.sage))

    def quote(self, ctx: Context) -> Quote:
        label = say("option.consult", item=inventory.name_of(ctx, self._item(ctx)))
        return Quote(label, rule="magic.items", cost=money(copper(ctx.tuning.town.sage)))

    def run(self, ctx: Context) -> None:
        ctx.state.bank -= copper(ctx.tuning.town.sage)
        identification.identify(ctx, self._item(ctx))
