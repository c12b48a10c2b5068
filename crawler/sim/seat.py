"""A player's seat: what can be read on the screen, and a way to give commands. Bots get nothing else."""

from typing import Any, NamedTuple

from crawler.content import effects as fx
from crawler.content.items import ItemKind
from crawler.core.clock import TURN
from crawler.core.geometry import Pos
from crawler.engine.combat import orders
from crawler.engine.encounters.negotiation import Meeting
from crawler.engine.game import Option, Rejected
from crawler.engine.items import encumbrance, inventory, loot_commands
from crawler.engine.map import light_hazards, mapping
from crawler.engine.model.band import Attitude
from crawler.engine.model.command import Drawback
from crawler.engine.model.condition import FOREVER
from crawler.engine.model.events import Event, EventType
from crawler.engine.model.item import Item
from crawler.engine.referee.referee_commands import PREFIX
from crawler.engine.view import Foe, Member, View
from crawler.session.session import Session
from crawler.text.catalogue import words
from crawler.world import grid, terrain

__all__ = ["BotSeat", "Drawback", "Foe", "Gear", "Member", "Option", "SeenCell", "View", "words"]


class Gear(NamedTuple):
    """An item as the pack and loot screens describe it."""

    id: int
    owner: int
    """0 if it is on the floor."""
    kind: str
    """Blank until it is identified."""
    number: int
    slot: str
    bulk: str
    worth: int
    """Of treasure, in copper apiece."""
    common: bool
    """The kind of thing that shops sell, or plain arms."""
    supply: bool
    food: bool
    tools: tuple[str, ...]
    weapon: bool
    ammunition: bool
    armour: str
    light_feet: int
    light_seconds: int
    """What is left in it unlit; for a lantern, what each flask gives."""
    fuel: str
    magic: bool
    book: bool
    spells: tuple[str, ...]
    """Those of a scroll, potion or wand."""
    heals: bool
    at: Pos | None = None
    """Where it lies, if it is on the floor."""

    @property
    def is_lantern(self) -> bool:
        return bool(self.fuel)


class SeenCell(NamedTuple):
    """What looking at a cell tells."""

    suspect: bool = False
    """There is a trap here, or a clue to one."""
    trap: bool = False
    """A trap is known to be armed here."""
    firm: bool = False
    """Treading here is known not to set the trap off."""
    fastening: str = ""
    shut_chest: bool = False
    feature: bool = False
    pile: str = ""
    treasure: bool = False
    way_out: bool = False


class BotSeat:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.may_retire = True
        self.wants_to_retire = False
        """The bot has asked to, when it may not."""
        self._view: View | None = None
        self._packs: list[Gear] | None = None
        self.events: list[Event] = session.shown(session.log)
        """What the last command brought."""
        self.refusal = ""
        """The code of the latest refusal."""
        self.sending: dict[str, Any] | None = None
        """The command that the game is working on."""

    def send(self, request: dict[str, Any]) -> bool:
        """Gives a command. Returns False if it is refused, which changes nothing."""
        if request["do"].startswith(PREFIX):
            return False
        if request["do"] == "retire" and self.view.mode == "home" and not self.may_retire:
            self.wants_to_retire = True
            return False
        self.sending = request
        reply = self._session.send(request)
        self.sending = None
        if isinstance(reply, Rejected):
            self.refusal = reply.code
            return False
        self.events = reply.events
        self._view = None
        self._packs = None
        return True

    def take_in_a_new_place(self) -> None:
        """Called when the company has been moved on to another adventure."""
        self.wants_to_retire = False
        self.events = self._session.ctx.events
        self._view = None
        self._packs = None

    def consider(self, request: dict[str, Any]) -> Option | None:
        option = self._session.consider(request)
        return None if isinstance(option, Rejected) else option

    def options(self, *verbs: str) -> list[Option]:
        return self._session.options(verbs=verbs)

    def verbs(self) -> list[str]:
        return self._session.verbs()

    @property
    def view(self) -> View:
        if not self._view:
            self._view = self._session.view()
        return self._view

    @property
    def level(self) -> str:
        """The id of the level that the party is on."""
        return self._session.ctx.state.site

    def rows(self) -> list[str]:
        """The level as the party's map and memory show it."""
        return list(mapping.known_rows(self._session.ctx))

    def times_searched(self, at: Pos) -> int:
        return int(grid.cell(self._session.ctx.chart.searched, at, terrain.UNKNOWN).strip() or 0)

    def notes(self, rows: list[str]) -> dict[Pos, SeenCell]:
        """The cells of `rows()` that have something noted at them, or once had."""
        ctx = self._session.ctx
        stairs = ctx.site.stairs
        return {
            at: SeenCell(
                suspect=mapping.is_suspect(note),
                trap=note.trap == "armed",
                firm=note.firm,
                fastening=note.fastening or ("one_way" if note.one_way else ""),
                shut_chest=note.chest == "shut",
                feature=note.feature,
                pile=words(list(note.pile)),
                treasure=note.treasure,
                way_out=at in stairs and stairs[at] is None,
            )
            for at, note in ctx.chart.notes.items()
            if grid.cell(rows, at) != terrain.UNKNOWN
        }

    def attitude_of_band_met(self) -> Attitude:
        """The attitude that the prompt of a meeting tells of. Blank at any other time."""
        ctx = self._session.ctx
        return ctx.band(ctx.decision.band).attitude if isinstance(ctx.decision, Meeting) else ""

    def standing_orders(self) -> list[str]:
        """The plans of the orders that the panel lists."""
        return [order.kind for order in orders.standing(self._session.ctx)]

    def stands_where_flames_die(self) -> bool:
        """Whether looking at the leader's cell tells of a draught or of water."""
        ctx = self._session.ctx
        return light_hazards.at_cell(ctx, ctx.leader.at) is not None

    def is_dying(self, member: int) -> bool:
        """Whether the party list shows a fatal condition of theirs, with the time that is left."""
        ctx = self._session.ctx
        return any(
            ctx.things.conditions[condition.kind].fatal and condition.until != FOREVER and not condition.item
            for condition in ctx.creature(member).conditions
        )

    def took_stairs(self) -> bool:
        """Whether the last command took the party up or down stairs."""
        return any(event.type is EventType.STAIRS_TAKEN for event in self.events)

    def forced_a_door(self) -> bool:
        """Whether the last command forced a door or a chest."""
        return any(event.type is EventType.DOOR_FORCED for event in self.events)

    def came_to_harm(self) -> bool:
        """Whether the last command hurt anyone or led to a fight."""
        harms = (EventType.HARM, EventType.MONSTERS_MET)
        return bool(self.view.fight) or any(event.type in harms for event in self.events)

    def sprang_trap_that_resets(self) -> bool:
        """Whether the last command sprang a trap with a pole, leaving it safe until it sets itself again."""
        return any(event.type is EventType.TRAP_RESETTING for event in self.events)

    @property
    def packs(self) -> list[Gear]:
        """All that the company has about it."""
        if self._packs is None:
            carried = inventory.carried(self._session.ctx.company)
            self._packs = [self._gear(item, who.id) for who, item in carried]
        return self._packs

    def retainers(self) -> set[int]:
        """The ids of those in the party list who are paid by the day."""
        return {who.id for who in self._session.ctx.state.party if who.service}

    def speeds(self) -> dict[int, int]:
        """Feet a turn, for each member on their feet."""
        ctx = self._session.ctx
        return {who.id: encumbrance.load_of(ctx, who).explore for who in ctx.walkers}

    def floor(self) -> list[Gear]:
        """What lies within reach."""
        ctx = self._session.ctx
        return [
            self._gear(item, 0, at) for at in loot_commands.piles_in_reach(ctx) for item in ctx.here.piles[at]
        ]

    def _gear(self, item: Item, owner: int, at: Pos | None = None) -> Gear:
        kind = self._session.ctx.kind_of(item)
        known = not item.charm or item.charm.known
        flame = kind.light
        return Gear(
            id=item.id,
            owner=owner,
            kind=item.kind if known else "",
            number=item.count,
            slot=item.slot,
            bulk=kind.bulk,
            worth=kind.worth if kind.treasure else 0,
            common=bool(kind.shop or (not kind.text and (kind.weapon or kind.armour or kind.shield))),
            supply=kind.supply,
            food=kind.sustains == "food",
            tools=tuple(kind.tools),
            weapon=bool(kind.weapon or kind.shield),
            ammunition=kind.supply and kind.shop == "weapons",
            armour=kind.armour,
            light_feet=flame.feet if flame else 0,
            light_seconds=_unlit_seconds(item, kind),
            fuel=flame.fuel if flame else "",
            magic=bool(item.charm),
            book=bool(kind.magic and kind.magic.form == "book"),
            spells=tuple(item.charm.spells) if item.charm and known and not kind.relic else (),
            heals=_does_only(kind.use, fx.Heal),
            at=at,
        )

    def spells(self, member: int) -> list[str]:
        """What their sheet lists as prepared or learned."""
        ctx = self._session.ctx
        who = ctx.creature(member)
        if who.spells or who.service:
            return list(who.spells)
        return list(ctx.rules.export(who).get("learned", ()))

    def purpose(self, spell: str) -> str:
        """`heal` or `attack`, if the spell's description says that it does that and nothing else."""
        kind = self._session.ctx.things.spells.get(spell)
        if not kind or kind.once or kind.radius:
            return ""
        if _does_only(kind.effects, fx.Heal):
            return "heal"
        if kind.target == "foe" and _does_only(kind.effects, fx.Damage):
            return "attack"
        return ""


def _unlit_seconds(item: Item, kind: ItemKind) -> int:
    if not kind.light or item.lit_until:
        return 0
    seconds = kind.light.turns * TURN
    return seconds if kind.light.fuel else seconds - item.burnt


def _does_only(effects: list[fx.Effect], effect_type: type) -> bool:
    return bool(effects) and all(isinstance(effect, effect_type) for effect in effects)
