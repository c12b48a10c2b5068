"""The party's health, packs, sheets, order and spells."""

from collections.abc import Iterable, Iterator
from functools import partial

from crawler.core.clock import DAY, span
from crawler.core.dice import figure_at, worked_out
from crawler.core.errors import InputError
from crawler.core.geometry import CELL_FEET
from crawler.core.phrase import listed
from crawler.documents.sheets import SLOTS, Block, sheet_blocks
from crawler.engine.combat.reactions import chosen_policy
from crawler.engine.game import Option
from crawler.engine.items import contents, encumbrance, inventory
from crawler.engine.items.money import money
from crawler.engine.map import lighting
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.ruleset import Repertoire
from crawler.engine.town import expenses
from crawler.engine.view import Member, View
from crawler.headless.plain import deeds, fighting, language, surroundings
from crawler.headless.plain.seat import Seat
from crawler.headless.plain.voice import Choice
from crawler.text import formatting
from crawler.text.catalogue import capital, sentence, t, words

_ITEM_VERBS = (
    "use",
    "drink",
    "decipher",
    "invoke",
    "stow",
    "ready",
    "put_away",
    "rummage",
    "give",
    "load",
    "drop",
    "store",
    "sell",
    "fetch",
)


def health(who: Member) -> str:
    if who.dead:
        return t("plain.status.dead", name=who.name)
    return words([t("plain.status.member", name=who.name, hp=who.hp, max_hp=who.max_hp), *who.conditions])


def party(seat: Seat, _: str = "") -> None:
    def line(who: Member) -> str:
        project = seat.ctx.creature(who.id).project
        busy = t("town.busy", time=span(project.until - seat.ctx.state.clock)) if project else ""
        hands = t("plain.status.holding", what=who.hands) * bool(who.hands)
        more = [] if who.dead else [words(who.reserve), busy, words(fighting.standing(who.status)), hands]
        return ", ".join(filter(None, [health(who), *more])) + "."

    seat.voice.recite(map(line, seat.session.view().party))


def pace(view: View) -> str:
    if view.hurrying:
        return t("plain.status.hurrying", feet=view.hurry_speed)
    return t("plain.status.speed", feet=view.speed)


def _status(seat: Seat, view: View) -> Iterator[str]:
    ctx = seat.ctx
    if ctx.state.home:
        yield f"{formatting.time_of_day(view.clock)}."
        yield t("town.funds", money=money(view.bank), daily=money(expenses.daily(ctx))) + "."
        return
    if trip := view.trip:
        yield f"{formatting.time_of_day(view.clock)}."
        yield t("plain.status.weather", name=trip.weather, miles=trip.miles)
        yield t("plain.status.trip", food=trip.food, water=trip.water)
        yield t("plain.status.animals", names=listed(trip.animals)) * bool(trip.animals)
    elif ctx.walkers:
        yield surroundings.light(ctx, view)
        if not view.outdoors:
            far = view.exit_seconds
            key = (
                "plain.status.lost" if far is None else "plain.status.exit" if far else "plain.status.at_exit"
            )
            yield t(key, time=span(far or 0))
            yield t("plain.status.mapper" if view.mapper else "plain.status.no_mapper", who=view.mapper)
        yield f"{t('plain.status.time', time=formatting.time_of_day(view.clock), n=view.turn)} {pace(view)}"
    yield f"{t('plain.status.haul', xp=view.haul)} {t('plain.status.room', n=view.spare_room)}"


def status(seat: Seat, _: str = "") -> None:
    seat.voice.say(*_status(seat, seat.session.view()), t("plain.status.assisted") * seat.session.assisted)


def day(view: View) -> str:
    return t("plain.status.day", n=view.clock // DAY + 1)


def _members(seat: Seat, text: str) -> list[Creature]:
    members = seat.ctx.state.party
    if (rank := language.number(text)) is not None:
        return members[rank - 1 : rank]
    return language.matching(text, members, lambda who: who.name)


def sheet_lines(blocks: Iterable[Block]) -> list[str]:
    def row(label: str, value: str) -> str:
        return f"{label} {value}".strip().removesuffix(".")

    return [
        t("plain.pair", name=title, text="; ".join(row(*each) for each in rows)) + "."
        for title, rows in blocks
        if rows
    ]


def sheet(seat: Seat, text: str) -> None:
    ctx = seat.ctx

    def read(who: Creature) -> None:
        reactions = ctx.rules.tables.reactions.items()
        policies = [
            (reaction.name, t(f"policy.{chosen_policy(ctx, who, name)}")) for name, reaction in reactions
        ]
        seat.voice.recite(
            sheet_lines([*sheet_blocks(ctx.rules, who, ctx.state.clock), (t("party.reactions"), policies)])
        )

    found = _members(seat, text) if text else ctx.state.party
    if not found:
        raise InputError(t("plain.pack.nobody", words=text))
    if len(found) == 1:
        read(found[0])
    else:
        seat.voice.offer(t("plain.pack.sheet"), [Choice(who.name, partial(read, who)) for who in found])


def order(seat: Seat, text: str) -> None:
    name, _, last = text.rpartition(" ")
    if name and (rank := language.number(last)) is not None:
        if (
            len(found := _members(seat, " ".join(word for word in language.tokens(name) if word != "rank")))
            != 1
        ):
            raise InputError(t("plain.pack.nobody", words=name))
        seat.send({"do": "order", "who": found[0].id, "rank": rank})
    elif text:
        deeds.perform(seat, "order", text)
    else:
        seat.voice.say(t("plain.pack.order", names=listed(who.name for who in seat.ctx.state.party)))


def _facts(seat: Seat, item: Item) -> list[str]:
    ctx, kind = seat.ctx, seat.ctx.kind_of(item)
    facts = [kind.text, *map(sentence, (*contents.facts(ctx.things, item), *ctx.rules.item_facts(kind)))]
    worth = [t("pack.worth", price=money(kind.worth * item.count)), t("pack.unbanked") * item.loot]
    return [fact for fact in (*facts, *worth * kind.treasure) if fact]


def _handle(seat: Seat, item: Item) -> None:
    flames = (seat.session.consider({"do": verb, "item": item.id}) for verb in ("light", "douse"))
    verbs: dict[str, list[Option]] = {}
    for option in (*flames, *seat.session.options(verbs=_ITEM_VERBS)):
        if isinstance(option, Option) and option.command.get("item") == item.id:
            verbs.setdefault(option.command["do"], []).append(option)
    seat.voice.say(*_facts(seat, item))
    if not verbs:
        raise InputError(t("pack.nothing"))
    seat.voice.offer("", [deeds.bundle(seat, deeds.heading(verb), forms) for verb, forms in verbs.items()])


def _item(seat: Seat, item: Item, owner: str = "", slot: str = "") -> Choice:
    ctx, slot = seat.ctx, slot or t(f"slot_title.{item.slot}").lower()
    if item.lit_until:
        slot = t("plain.pack.lit", slot=slot, time=span(lighting.seconds_in(ctx, item)))
    text = t(
        "plain.pack.owned" if owner else "plain.pack.item",
        who=owner,
        name=inventory.name_of(ctx, item),
        slot=slot,
    )
    return Choice(capital(text), partial(_handle, seat, item), partial(_facts, seat, item))


def _pack_of(seat: Seat, who: Creature) -> None:
    load = encumbrance.load_of(seat.ctx, who)
    title = t(
        "plain.pair",
        name=who.name,
        text=t("pack.load", label=load.label, explore=load.explore, combat=load.combat),
    )
    seat.voice.offer(
        f"{title}.", [_item(seat, item) for slot in SLOTS for item in inventory.in_slot(who, slot)]
    )


def pack(seat: Seat, text: str) -> None:
    ctx = seat.ctx
    found = _members(seat, text) if text else [ctx.actor] if seat.mode == "turn" else ctx.company
    baggage = [
        _item(seat, item, slot=t("plain.pack.animals"))
        for item in ctx.state.journey.baggage * (not ctx.on_a_map)
    ]
    if len(found) == 1 and (text or not baggage):
        _pack_of(seat, found[0])
    elif found:
        packs = [
            Choice(
                t(
                    "plain.pack.member",
                    name=who.name,
                    n=len(who.items),
                    load=encumbrance.load_of(ctx, who).label,
                ),
                partial(_pack_of, seat, who),
            )
            for who in found
        ]
        animals = Choice(capital(t("plain.pack.animals")), partial(seat.voice.offer, "", baggage))
        seat.voice.offer(t("plain.pack.whose"), [*packs, *[animals] * bool(baggage)])
    elif items := carried(seat, text):
        seat.voice.offer("", items)
    else:
        raise InputError(t("plain.no_match", words=text))


def carried(seat: Seat, text: str) -> list[Choice]:
    items = [_item(seat, item, who.name) for who, item in inventory.carried(seat.ctx.company)]
    return language.matching(text, items, lambda each: each.text)


def _casters(seat: Seat) -> list[tuple[Creature, Repertoire]]:
    ctx = seat.ctx
    living = (who for who in ctx.state.party if not who.death)
    return [(who, known) for who in living if (known := ctx.rules.repertoire(ctx, who))]


def _spell_facts(seat: Seat, who: Creature, name: str) -> list[str]:
    spell = seat.ctx.things.spells[name]
    reach = figure_at(spell.feet, who.level)
    area = t("spellbook.area", feet=spell.radius) * bool(spell.radius)
    return [worked_out(spell.text, who.level), t("spellbook.range", feet=reach) * (reach > CELL_FEET), area]


def _replan(seat: Seat, who: Creature, name: str, adding: bool) -> None:
    """With its level full, a new spell takes the place of the one chosen longest ago."""
    spells, known = seat.ctx.things.spells, seat.ctx.rules.repertoire(seat.ctx, who)
    assert known
    chosen, level = list(known.planned), spells[name].level
    rivals = [other for other in chosen if spells[other].level == level]
    if not adding:
        chosen.remove(name)
    elif rivals and level <= len(known.slots) and len(rivals) >= known.slots[level - 1]:
        chosen.remove(next((other for other in rivals if other != name), name))
    chosen += [name] * adding
    seat.send({"do": "plan", "who": who.id, "spells": chosen})
    seat.receipt = _plan_of(seat, who, chosen)


def _names(seat: Seat, names: list[str]) -> str:
    return words(listed(seat.ctx.things.spells[name].name for name in names)) or t("sheet.none")


def _plan_of(seat: Seat, who: Creature, planned: list[str]) -> str:
    return t("plain.pack.plan", who=who.name, spells=_names(seat, planned))


def _spell_choices(seat: Seat, who: Creature, known: Repertoire, adding: bool = True) -> list[Choice]:
    spells = seat.ctx.things.spells
    return [
        Choice(
            t("plain.pack.spell", name=spells[name].name, level=spells[name].level),
            partial(_replan, seat, who, name, adding),
            partial(_spell_facts, seat, who, name),
        )
        for name in dict.fromkeys(known.known if adding else known.planned)
        if spells[name].level <= len(known.slots)
    ]


def _spellbook(seat: Seat, who: Creature, known: Repertoire) -> None:
    levels = [seat.ctx.things.spells[name].level for name in known.planned]
    slots = [
        t("spellbook.slots", level=n, n=levels.count(n), of=of) + "." for n, of in enumerate(known.slots, 1)
    ]
    now = t("spellbook.now", spells=_names(seat, who.spells))
    seat.voice.say(f"{now} {_plan_of(seat, who, known.planned)}", " ".join(slots))
    seat.voice.offer(t("plain.pack.choose"), _spell_choices(seat, who, known), stays=True)


def spells(seat: Seat, text: str) -> None:
    """Under rules with no preparing, what can be cast."""
    casters = _casters(seat)
    casters = language.matching(text, casters, lambda each: each[0].name) or casters
    if not casters:
        seat.voice.say(t("spellbook.nobody"))
        deeds.perform(seat, "cast", "")
    elif len(casters) == 1:
        _spellbook(seat, *casters[0])
    else:
        books = [
            Choice(
                t("plain.pair", name=who.name, text=_names(seat, who.spells)),
                partial(_spellbook, seat, who, known),
            )
            for who, known in casters
        ]
        seat.voice.offer(t("plain.pack.casters"), books)


def plan(seat: Seat, text: str, adding: bool = True) -> None:
    choices = [
        each._replace(text=t("plain.pair", name=who.name, text=each.text))
        for who, known in _casters(seat)
        for each in _spell_choices(seat, who, known, adding)
    ]
    if not text:
        spells(seat, "")
    elif len(found := language.matching(text, choices, lambda each: each.text)) == 1:
        found[0].act()
    elif found:
        seat.voice.offer(t("plain.which"), found)
    else:
        raise InputError(t("plain.no_match" if adding else "plain.pack.not_planned", words=text))
