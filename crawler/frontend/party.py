"""The members of the party: their jobs, sheets and reactions, and what became of them."""

import dataclasses
from typing import TYPE_CHECKING, get_args

from msgspec import Struct

from crawler.core.phrase import Word
from crawler.engine.combat.reactions import chosen_policy
from crawler.engine.game import Request
from crawler.engine.map import mapping
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature, Policy
from crawler.engine.view import title_in_prose, title_of
from crawler.frontend import orders
from crawler.session import luggage
from crawler.session.session import Session
from crawler.text.catalogue import t
from crawler.text.short_names import short_names

if TYPE_CHECKING:
    from crawler.documents.sheets import Block


class PartyMember(Struct, frozen=True):
    id: int
    name: str
    title: Word
    hp: int
    max_hp: int
    reserve: Word
    """Anything else that they can run out of, such as mana."""
    is_dead: bool
    is_mapper: bool
    busy_seconds: int | None
    """How long their work keeps them in town, if they have any."""


class ReactionSetting(Struct, frozen=True):
    name: str
    policy: str
    """Ask, always or never."""
    change: Request
    """Moves it on to the next policy."""


class Fate(Struct, frozen=True):
    id: int
    name: str
    title: Word
    is_dead: bool
    had_warning: bool
    lines: list[str]
    """One for a survivor. For the dead: what killed them, perhaps where, and lastly what warning they had."""


def short_names_of(session: Session) -> dict[str, str]:
    return short_names(*(who.name for who in session.ctx.state.party))


def members(session: Session) -> list[PartyMember]:
    """In marching order."""
    ctx = session.ctx
    mapper = mapping.mapper(ctx)
    return [
        PartyMember(
            id=who.id,
            name=who.name,
            title=title_of(ctx, who),
            hp=who.hp,
            max_hp=who.max_hp,
            reserve=ctx.rules.reserve(who),
            is_dead=bool(who.death),
            is_mapper=bool(mapper and mapper[0] is who),
            busy_seconds=who.project.until - ctx.state.clock if who.project else None,
        )
        for who in ctx.state.party
    ]


def reactions(session: Session, member_id: int) -> list[ReactionSetting]:
    ctx = session.ctx
    who = ctx.creature(member_id)
    policies = get_args(Policy)
    settings = []
    for reaction_id, reaction in ctx.rules.tables.reactions.items():
        policy = chosen_policy(ctx, who, reaction_id)
        following = policies[(policies.index(policy) + 1) % len(policies)]
        change = {"do": "policy", "who": who.id, "reaction": reaction_id, "policy": following}
        settings.append(ReactionSetting(reaction.name, policy, change))
    return settings


def reaction_name(session: Session, reaction_id: str) -> str:
    return session.ctx.rules.tables.reactions[reaction_id].name


def character_sheet(session: Session, member_id: int) -> "list[Block]":
    """Titled lists of label and value."""
    from crawler.documents.sheets import sheet_blocks

    ctx = session.ctx
    blocks = sheet_blocks(ctx.rules, ctx.creature(member_id), ctx.state.clock)
    policies = [(each.name, t(f"policy.{each.policy}")) for each in reactions(session, member_id)]
    role = [(t("orders.role"), orders.role_of(session, member_id).name)]
    return [*blocks, (t("orders.in_a_fight"), role), (t("party.reactions"), policies)]


def fates_of_party(session: Session) -> list[Fate]:
    return [_fate(session.ctx, who) for who in session.ctx.state.party]


def graves(session: Session) -> list[Fate]:
    """The dead who have left the party, in any adventure, oldest first."""
    ctx = session.ctx
    dead = [(who, ctx) for who in ctx.state.fallen]
    for left in ctx.state.elsewhere.values():
        if left.state.fallen:
            # Their classes may be of that adventure's house rules.
            rules = luggage.rule_set(ctx.rules.id, session.editions[left.edition], left.state.luggage)
            dead += [(who, dataclasses.replace(ctx, rules=rules)) for who in left.state.fallen]
    if ctx.state.elsewhere:
        dead.sort(key=lambda pair: pair[0].death.clock if pair[0].death else 0)
    return [_fate(there, who) for who, there in dead]


def fates_of_everyone(session: Session) -> list[Fate]:
    """In the present adventure."""
    ctx = session.ctx
    return [_fate(ctx, who) for who in (*ctx.state.fallen, *ctx.state.party)]


def _fate(ctx: Context, who: Creature) -> Fate:
    title = title_in_prose(ctx, who)
    if not who.death:
        lines = [t("ending.survivor", name=who.name, title=title, xp=who.xp)]
        return Fate(who.id, who.name, title, is_dead=False, had_warning=False, lines=lines)
    from crawler.documents import journal

    lines = journal.obituary(ctx, who)
    return Fate(who.id, who.name, title, is_dead=True, had_warning=bool(who.death.clue), lines=lines)
