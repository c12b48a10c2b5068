"""One dungeon in the making: each level is planned, given its part of the story, and stocked."""

from collections import Counter

from crawler.authoring.generating.digging import Chamber
from crawler.authoring.generating.doors import Joiner
from crawler.authoring.generating.layout import Brief, Plan, lay_out
from crawler.authoring.generating.rumours import Lead
from crawler.authoring.generating.tables import Omen, Scene, Story, tables
from crawler.authoring.stocking.furnishing import Furnisher, Plot, Stores
from crawler.authoring.stocking.level_editor import Sheet
from crawler.authoring.stocking.levels import plots_of, stock_level
from crawler.authoring.stocking.placeholders import fill_in
from crawler.authoring.stocking.survey import survey
from crawler.authoring.stocking.tables import Theme
from crawler.authoring.stocking.tables import tables as stocking_tables
from crawler.content.adventure import Adventure, Level, Place
from crawler.content.effects import lots
from crawler.content.things import ItemKind
from crawler.world.site import build_sites

WAYS_DOWN = 2
_CLIMAX_ROOMS_OF_SILVER = 3


class Builder:
    def __init__(self, stores: Stores, story: Story, levels: int, party_level: int) -> None:
        self._stores, self._story, self._levels, self._party_level = stores, story, levels, party_level
        self._chance = chance = stores.chance
        self._themes = chance.deck(list(stocking_tables().themes.values()))
        self._key_kinds = chance.deck(tables().ways.keys)
        self._joiner = Joiner(chance)
        self._used: Counter[str] = Counter()
        self.keys: dict[str, ItemKind] = {}
        self.leads: list[Lead] = []

    def level(self, depth: int) -> Level:
        theme, key = next(self._themes), f"vault-key-{depth + 1}"
        self.keys[key] = next(self._key_kinds)
        plan = lay_out(self._brief(theme, depth), self._chance)
        self._used.update(room.words.name for room in plan.rooms)
        doors = self._joiner.hang(plan, key)
        name = self._stores.describer.one_of(theme.names)
        bare = Level(plan.rock.picture(), name=name, text=theme.text)
        # By itself a level's stairs all lead out, which is all that stocking needs to know of them.
        ((site_id, site),) = build_sites(Adventure(title=name, levels=[bare])).items()
        ground = survey({site_id: site}, [site_id])[site_id]
        site.id = str(depth + 1)
        danger = stocking_tables().danger(self._party_level, depth)
        furnisher = Furnisher(self._stores, Sheet(site), theme, danger)
        for at, door in doors.items():
            furnisher.sheet.put(at, door)
        all_plots = [plot for plot in plots_of(ground) if plot.area]
        plots = _match(plan, all_plots)
        key_room = self._set_the_scene(furnisher, plan, plots, depth, key)
        level = stock_level(furnisher, ground, all_plots, entrance=not depth)
        self._note_leads(name, plan, plots, key_room)
        return level

    def _brief(self, theme: Theme, depth: int) -> Brief:
        rooms = sorted(self._chance.shuffled(theme.rooms), key=lambda room: self._used[room.name])
        last, every = self._levels - 1, tables().layout.refuge_every
        reserved = [scene.room for scene in self._scenes(depth)]
        first, *others = [*reserved, *rooms] if depth == last else [rooms[0], *reserved, *rooms[1:]]
        return Brief(
            first,
            others,
            self._chance.shuffled(theme.vaults)[:2],
            theme.refuge if depth % every == min(1, last) else None,
            WAYS_DOWN if depth else 1,
            WAYS_DOWN if depth < last else 0,
            reserved,
        )

    def _scenes(self, depth: int) -> list[Scene]:
        last = self._levels - 1
        return [self._story.climax] * (depth == last) + [self._story.token] * (depth == max(0, last - 1))

    def _omens(self, depth: int) -> list[Omen]:
        """Spread over the levels, in the order that they were written."""
        omens = self._story.omens
        return [omen for n, omen in enumerate(omens) if n * self._levels // len(omens) == depth]

    def _set_the_scene(
        self, furnisher: Furnisher, plan: Plan, plots: dict[Chamber, Plot], depth: int, key: str
    ) -> Chamber:
        """Places what cannot be left to the table of contents, and says where the key went."""
        sheet = furnisher.sheet
        for way in plan.vaults:
            plots[way.end].role = "vault"
        if plan.refuge:
            plots[plan.refuge].role = "refuge"
        for scene in self._scenes(depth):
            self._stage(furnisher, scene, next(plot for plot in plots.values() if plot.words is scene.room))
        ordinary = [room for room in self._chance.shuffled(plan.rooms) if not plots[room].role]
        ordinary.sort(key=lambda room: room in plan.landings or room is plan.vaults[1].start)
        key_room = ordinary.pop(0)
        if (plot := plots[key_room]).area and (at := furnisher.by_a_wall(plot.cells)):
            sheet.put(at, Place(items=[key]))
            plot.hints.append(self._stores.describer.pointer(tables().ways.key_hints, plot.area, at))
        # The first omen is where it cannot be missed.
        for omen, room in zip(
            self._omens(depth), ordinary if depth else [*plan.landings, *ordinary], strict=False
        ):
            if at := furnisher.by_a_wall(plots[room].cells):
                sheet.put(at, Place(feature=omen.feature))
                plots[room].hints.append(omen.hint)
        return key_room

    def _stage(self, furnisher: Furnisher, scene: Scene, plot: Plot) -> None:
        plot.role, is_climax = "empty", scene is self._story.climax
        silver = furnisher.danger.silver * (_CLIMAX_ROOMS_OF_SILVER if is_climax else 1)
        at = furnisher.middle(plot.cells)
        assert at
        furnisher.sheet.put(at, fill_in(scene.place, furnisher.fillers(silver), "story"))
        if is_climax:
            furnisher.lair(plot, plot.cells, furnisher.bands.champions())

    def _note_leads(self, level: str, plan: Plan, plots: dict[Chamber, Plot], key_room: Chamber) -> None:
        def note(sort: str, room: Chamber, thing: str = "") -> None:
            self.leads.append(Lead(sort, level, room.words.name, thing))

        note("secret", plan.vaults[0].start)
        note("key", key_room, plan.vaults[1].end.words.name.removeprefix("The "))
        for room, plot in plots.items():
            if plot.role == "refuge":
                note("refuge", room)
            elif plot.band and plot.role == "hoard":
                note("hoard", room, self._stores.things.monsters[lots(plot.band)[0].kind].names)
            elif plot.band and plot.role == "lair":
                note("false_safety", room)
            elif plot.role == "cache":
                note("cache", room)
            elif plot.role == "empty" and room.words is self._story.token.room:
                note("token", room, next(iter(self._story.items.values())).name)
            elif plot.role in ("empty", "supplies") and not plot.band:
                note("false_cache", room)


def _match(plan: Plan, plots: list[Plot]) -> dict[Chamber, Plot]:
    """Each room was drawn to fit its words, so it is given them."""
    chambers = [*plan.rooms, *(way.end for way in plan.vaults), *filter(None, [plan.refuge])]
    owners = {at: chamber for chamber in chambers for at in chamber.cells}
    matched = {owners[plot.cells[0]]: plot for plot in plots}
    for chamber, plot in matched.items():
        plot.words = chamber.words
    return matched
