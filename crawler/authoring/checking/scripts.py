"""The rules by which items, monsters and flags follow from places, choices and effects."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from crawler.authoring.checking import facts
from crawler.authoring.checking.checked_adventure import CheckedAdventure, LegendEntry, SourceLocation
from crawler.authoring.checking.solver import Barrier, Fact, Solver
from crawler.content import effects as fx
from crawler.content.town import Town
from crawler.world import grid
from crawler.world.site import Site, glyph_of


class Requirement(NamedTuple):
    """Somewhere that a flag or an item is asked for."""

    name: str
    location: SourceLocation
    when: Fact
    wanted: bool = True
    """False where it is only the flag's absence that matters."""


class _EffectSource(NamedTuple):
    """Where some effects happen. Those of an item or a monster may happen on any level."""

    location: SourceLocation
    sites: Sequence[Site]
    repeats: bool = False
    entry: LegendEntry | None = None
    """What the party must be beside, if anything."""


class ScriptedMove(NamedTuple):
    """An effect that carries the party from beside an entry, or else from anywhere on a level."""

    when: Fact
    location: SourceLocation
    site: Site
    entry: LegendEntry | None
    to: Site
    place: str


class Scripts:
    def __init__(self, checked: CheckedAdventure, solver: Solver) -> None:
        self._checked = checked
        self._solver = solver
        self.flag_tests: list[Requirement] = []
        self.item_tests: list[Requirement] = []
        self.moves: list[ScriptedMove] = []
        self.reshaped: set[tuple[str, str]] = set()
        """The level and name of each entry that an effect may make passable."""
        self._add_shops()
        self._add_things()
        self._add_wanderers()
        self._add_climates()
        for entry in checked.entries():
            self._add_contents(entry)
            self._add_feature(entry)
            self._add_triggers(entry)

    def _new_step(self, *needs: Fact, barrier: Barrier | None = None) -> Fact:
        self._solver.add(fact := facts.anonymous(), *needs, barrier=barrier)
        return fact

    def _add_lots(
        self,
        when: Fact,
        sort: Callable[[str], Fact],
        entries: Iterable[str | fx.Lot],
        location: SourceLocation,
    ) -> None:
        for kind, always in self._checked.kinds(entries).items():
            self._solver.add(sort(kind), when, barrier=None if always else Barrier("roll", location))

    def _add_shops(self) -> None:
        checked = self._checked
        town = checked.adventure.town or Town()
        for name, kind in checked.things.items.items():
            sold = name in town.prices or all(rules.sells(kind) for rules in checked.rule_sets)
            if sold and name not in town.lacks:
                self._solver.add(facts.item(name))
            for tool in kind.tools:
                self._solver.add(facts.tool(tool), facts.item(name))

    def _add_things(self) -> None:
        things = self._checked.things
        anywhere = list(self._checked.sites.values())
        for name, item in things.items.items():
            self._add_effects(
                item.use, facts.item(name), _EffectSource(SourceLocation(("items", name, "use")), anywhere)
            )
            if relic := item.relic:
                effects = [*relic.hits, *relic.cost, *(relic.toll.effects if relic.toll else ())]
                self._add_effects(
                    effects,
                    facts.item(name),
                    _EffectSource(SourceLocation(("items", name, "relic")), anywhere),
                )
        for name, monster in things.monsters.items():
            location = SourceLocation(("monsters", name))
            met = facts.monster(name)
            self._add_lots(met, facts.item, monster.carries, location)
            for number, topic in enumerate(monster.topics):
                where = location.within("topics", number)
                raised = self._add_conditions(met, where, topic.flag, topic.needs, topic.unless)
                self._add_effects(topic.effects, raised, _EffectSource(where, anywhere, repeats=True))
            self._add_lots(met, facts.monster, monster.retinue, location)
            if effects := [
                *(effect for attack in monster.attacks for effect in attack.effects),
                *monster.reacting,
            ]:
                self._add_effects(
                    effects,
                    self._new_step(met, barrier=Barrier("roll", location)),
                    _EffectSource(location, anywhere),
                )
        # Who will know a spell or catch a disease cannot be told, so each is taken to be possible.
        by_chance = {
            SourceLocation(("spells", name)): [
                effect for way in spell.ways for effect in (*way.effects, *way.once)
            ]
            for name, spell in self._checked.adventure.spells.items()
        }
        for name, condition in things.conditions.items():
            if condition.course:
                by_chance[SourceLocation(("conditions", name))] = condition.course.effects
        for location, effects in by_chance.items():
            self._add_effects(
                effects, self._new_step(barrier=Barrier("roll", location)), _EffectSource(location, anywhere)
            )

    def _add_wanderers(self) -> None:
        for site in self._checked.sites.values():
            if (wandering := site.level.wandering) and wandering.chance != 0:
                location = self._checked.level_location(site).within("wandering")
                met = self._new_step(facts.visited(site.id), barrier=Barrier("wanderer", location))
                self._add_lots(met, facts.monster, wandering.table, location)
        if region := self._checked.adventure.region:
            for country, table in region.encounters.items():
                location = SourceLocation(("region", "encounters", country))
                self._add_lots(
                    self._new_step(barrier=Barrier("wanderer", location)), facts.monster, table, location
                )

    def _add_climates(self) -> None:
        for site in self._checked.sites.values():
            for key, when in (("wind", site.level.wind), ("unmappable", site.level.unmappable)):
                if not isinstance(when, bool):
                    location = self._checked.level_location(site).within(key)
                    self._add_conditions(facts.visited(site.id), location, when.flag, "", when.unless)

    def _add_contents(self, entry: LegendEntry) -> None:
        site, name, place, location = entry
        near = facts.near(site.id, name)
        self._add_lots(
            facts.chest_opened(site.id, name) if place.chest else near, facts.item, place.items, location
        )
        self._add_lots(near, facts.monster, place.monsters, location)
        if place.hidden:
            found = self._new_step(near, barrier=Barrier("cache", location.within("hidden")))
            self._solver.add(found, near, facts.revealed(site.id, name))
            self._add_lots(found, facts.item, place.hidden.items, location)
        if place.trap:
            self._add_effects(
                self._checked.things.traps[place.trap].effects,
                near,
                _EffectSource(location, [site], entry=entry),
            )
        for part, described in (("room", place.room), ("feature", place.feature)):
            for flag in described.after if described else ():
                self.flag_tests.append(Requirement(flag, location.within(part, "after", flag), near))

    def _add_triggers(self, entry: LegendEntry) -> None:
        site, name, place, location = entry
        anywhere = dict.fromkeys(("flag", "time"), facts.visited(site.id))
        moments = anywhere | {"cleared": facts.near(site.id, name)}
        for number, trigger in enumerate(place.triggers):
            where = location.within("triggers", number)
            moment = moments.get(trigger.on, facts.stepped_on(site.id, name))
            fired = self._add_conditions(moment, where, trigger.flag, "", trigger.unless)
            beside = None if trigger.on in anywhere else entry
            self._add_effects(trigger.effects, fired, _EffectSource(where, [site], not trigger.once, beside))

    def _add_feature(self, entry: LegendEntry) -> None:
        if not (feature := entry.place.feature):
            return
        near = facts.near(entry.site.id, entry.name)
        location = entry.location.within("feature")
        if writing := feature.writing:
            plain = self._checked.things.languages[writing.language].distance == "local"
            read = self._new_step(
                near, barrier=None if plain else Barrier("writing", location.within("writing"))
            )
            self._add_effects(
                writing.effects, read, _EffectSource(location.within("writing"), [entry.site], entry=entry)
            )
        for number, choice in enumerate(feature.choices):
            where = location.within("choices", number)
            chosen = self._add_conditions(near, where, choice.flag, choice.needs, choice.unless)
            self._add_effects(
                choice.effects, chosen, _EffectSource(where, [entry.site], not choice.once, entry)
            )

    def _add_conditions(
        self, when: Fact, location: SourceLocation, flag: str, item: str, unless: str = ""
    ) -> Fact:
        needs = [when]
        if flag:
            needs.append(facts.flag(flag))
            self.flag_tests.append(Requirement(flag, location, when))
        if unless:
            self.flag_tests.append(Requirement(unless, location, when, wanted=False))
        if item:
            needs.append(facts.item(item))
            self.item_tests.append(Requirement(item, location, when))
        return self._new_step(*needs)

    def _add_effects(self, effects: Iterable[fx.Effect], when: Fact, source: _EffectSource) -> None:
        for effect in effects:
            match effect:
                case fx.If():
                    holds = self._add_conditions(when, source.location, effect.flag, effect.carrying)
                    self._add_effects(effect.then, holds, source)
                    self._add_effects(effect.otherwise, when, source)
                case fx.Branching():
                    rolled = (
                        when
                        if source.repeats
                        else self._new_step(when, barrier=Barrier("roll", source.location))
                    )
                    self._add_effects([*effect.passed, *effect.failed], rolled, source)
                    self._add_effects([each for each in effect.passed if each in effect.failed], when, source)
                case fx.Area():
                    self._add_effects(effect.effects, when, source)
                case fx.Ask():
                    for answer in effect.answers:
                        given = self._add_conditions(
                            when, source.location, answer.flag, answer.needs, answer.unless
                        )
                        self._add_effects(answer.effects, given, source)
                case fx.Transport():
                    self._add_move(effect, when, source)
                case fx.Reshape() if effect.terrain != "wall":
                    self._add_reshaping(effect, when, source)
                case fx.SetFlag():
                    self._solver.add(facts.flag(effect.flag), when)
                case fx.Give():
                    self._add_lots(when, facts.item, effect.items, source.location)
                case fx.Conjure():
                    self._solver.add(facts.item(effect.item), when)
                case fx.Spawn():
                    self._add_lots(when, facts.monster, effect.monsters, source.location)
                case fx.OpenWay() | fx.Reveal():
                    done = facts.opened if isinstance(effect, fx.OpenWay) else facts.revealed
                    for site in source.sites:
                        self._solver.add(done(site.id, effect.place), when, facts.visited(site.id))

    def _add_move(self, effect: fx.Transport, when: Fact, source: _EffectSource) -> None:
        for site in source.sites:
            to = self._checked.sites.get(effect.level or site.id)
            if to and effect.place in to.level.legend:
                moved = self._new_step(when, facts.visited(site.id))
                self._solver.add(facts.landed(to.id, effect.place), moved)
                self.moves.append(ScriptedMove(moved, source.location, site, source.entry, to, effect.place))

    def _add_reshaping(self, effect: fx.Reshape, when: Fact, source: _EffectSource) -> None:
        hard_going = (
            Barrier(effect.terrain, source.location) if glyph_of(effect.terrain) in grid.OBSTACLES else None
        )
        for site in source.sites:
            self.reshaped.add((site.id, effect.place))
            done = facts.reshaped(site.id, effect.place)
            self._solver.add(done, when, facts.visited(site.id), barrier=hard_going)
