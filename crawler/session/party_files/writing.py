"""Writing the living company of a game as a party file."""

from collections.abc import Collection
from copy import copy
from dataclasses import replace
from typing import Any

import msgspec
import tomli_w

from crawler.content.items import COPPER_A_SILVER
from crawler.core.clock import DAY
from crawler.core.errors import InputError
from crawler.core.records import copy_of, to_plain
from crawler.engine.map import lighting, torches
from crawler.engine.model.company import Company, Luggage
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature, Needs
from crawler.engine.model.item import Item
from crawler.engine.model.ruleset import RuleSet
from crawler.engine.party import followers
from crawler.engine.town import moving_on
from crawler.session import luggage, moving
from crawler.session.party_files.format import FORMAT, Gear, GearList, Member, PartyFile
from crawler.session.party_files.members import SLOTS
from crawler.text.catalogue import t

LINE_WIDTH = 110


def living_company(game: Context) -> Company:
    """A packed copy, with its lights out, and without the dead or those whom only a spell holds."""
    state = game.state
    if not any(game.is_able(who) and who.hp > 0 for who in game.adventurers):
        raise InputError(t("party_file.nobody_left"))
    if state.fight:
        raise InputError(t("party_file.in_a_fight"))
    for who in state.party:
        if who.project:
            raise InputError(t("party_file.at_work", who=who.name))
    ctx = replace(game, state=copy_of(state), rules=copy(game.rules), events=[], query_cache=None)
    followers.release_spellbound(ctx, everyone=True)
    for who, item in lighting.carried_lights(ctx):
        torches.put_out(ctx, who, item)
    company = moving_on.company_of(ctx.state)
    # What is on a body that the party is carrying would have come home with it.
    company.strongbox += [item for who in company.party if who.death and who.carried_by for item in who.items]
    company.party = [who for who in company.party if not who.death]
    _forget_the_absent(company)
    luggage.pack(company, ctx.rules, ctx.adventure, moving.name_in_force(ctx))
    return company


def _forget_the_absent(company: Company) -> None:
    present = {who.id for who in company.party}
    for service in (*company.staff, *(who.service for who in company.party if who.service)):
        if service.employer not in present:
            service.employer = 0
    for item in company.items:
        if item.charm:
            item.charm.readers = [reader for reader in item.charm.readers if reader in present]
            if item.charm.bound not in present:
                item.charm.bound = 0


def to_toml(game: Context) -> str:
    """Raises `InputError` if the company is in no state to be written."""
    company = living_company(game)
    rules = luggage.rule_set(game.rules.id, game.adventure, company.luggage)
    rules.options = game.rules.options
    named = _ids_named(company)
    file = PartyFile(
        rules=rules.id,
        funds=company.bank / COPPER_A_SILVER,
        clock=company.clock,
        paid_day=None if company.paid_day == company.clock // DAY else company.paid_day,
        foe_xp=company.foe_xp,
        deed_xp=company.deed_xp,
        drill=company.drill,
        strongbox=_gear(company.strongbox, ()),
        animals=company.animals,
        baggage=_gear(company.baggage, ()),
        invented=company.invented,
        slain=company.slain,
        staff=company.staff,
        members=[_member(rules, who, named) for who in company.party],
    )
    data = {"format": FORMAT} | to_plain(file)
    members = data.pop("members")
    del data["carried"]
    lines = [f"# {t('party_file.heading')}", "", *_lines(data)]
    for member in members:
        lines += ["", "[[members]]", *_lines(member)]
    for kind, known in to_plain(company.lore).items():
        lines += ["", f"[bestiary.{_key(kind)}]", *_lines(known)]
    if company.luggage != Luggage():
        carried = tomli_w.dumps({"carried": to_plain(company.luggage)})
        lines += ["", f"# {t('party_file.carried')}", "", carried.rstrip()]
    return "\n".join(lines) + "\n"


def _ids_named(company: Company) -> set[int]:
    """The members and items that something else points to. Only these need their ids written."""
    named = {service.employer for service in company.staff}
    for who in company.party:
        named.update(condition.item for condition in who.conditions)
        if who.service:
            named.add(who.service.employer)
    for item in company.items:
        if item.charm:
            named.update((item.charm.bound, *item.charm.readers))
    return named


def _member(rules: RuleSet, who: Creature, named: Collection[int]) -> Member:
    member = Member(
        **msgspec.structs.asdict(rules.write_sheet(who)),
        id=who.id if who.id in named else 0,
        exceptional=not who.service and bool(rules.sheet_faults(who)),
        wounds=max(0, who.max_hp - who.hp),
        aged=who.years,
        conditions=list(who.conditions),
        languages=who.tongues,
        retainer=who.service,
        battle_role=who.battle_role,
        policies=who.policies,
        supplies=who.supplies,
        # Every expedition begins with everyone fed, watered and rested.
        needs=Needs(wasted=who.needs.wasted, rested=who.needs.rested),
    )
    for slot in SLOTS:
        setattr(member, slot, _gear([item for item in who.items if item.slot == slot], named))
    return member


def _gear(items: list[Item], named: Collection[int]) -> GearList:
    entries: GearList = []
    for item in items:
        gear = Gear(
            item.kind, item.count, item.id if item.id in named else 0, item.charm, item.loot, item.burnt
        )
        gear.own = item.own
        gear.came_free = item.came_free
        gear.wet_until = item.wet_until
        if gear != Gear(item.kind, item.count):
            entries.append(gear)
        else:
            entries.append(item.kind if item.count == 1 else f"{item.count} {item.kind}")
    return entries


# tomli-w would give every small table a heading of its own, and a sheet would run to pages.


def _lines(table: dict[str, Any]) -> list[str]:
    lines = []
    for key, value in table.items():
        line = f"{_key(key)} = {_inline(value)}"
        if value == {}:
            continue
        if len(line) > LINE_WIDTH and isinstance(value, list):
            lines += [f"{_key(key)} = [", *(f"    {_inline(inner)}," for inner in value), "]"]
        else:
            lines.append(line)
    return lines


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {_inline(inner)}" for key, inner in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_inline, value)) + "]"
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return tomli_w.dumps({"value": value}).removeprefix("value = ").rstrip("\n")


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")
