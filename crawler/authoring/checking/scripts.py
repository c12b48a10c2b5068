"""The rules by which items, monsters and flags follow from places, choices and effects."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, assert_never

from crawler.authoring.checking import facts
from crawler.authoring.checking.checked_adventure import CheckedAdventure, LegendEntry, SourceLocation
from crawler.authoring.checking.requirements import RequirementRules
from crawler.authoring.checking.solver import Barrier, Fact, Solver
from crawler.content import effects as fx
from crawler.content.adventure import Choice, Dousing, Wandering
from crawler.content.requirements import Requirement
from crawler.content.town import Town
from crawler.world import terrain
from crawler.world.level import Site


class _EffectSource(NamedTuple):
    """Where some effects happen. Those of an item or a monster may happen on any level."""

    location: SourceLocation
    sites: Sequence[Site]
    repeats: bool = False
    entry: LegendEntry | None = None
    """What the party must be beside, if anything."""
    most_times: int | None = None
    """How often they can happen, where that is known to have a limit."""


class ScriptedMove(NamedTuple):
    """An effect that carries the party from beside an entry, or else from anywhere on a level."""

    when: Fact
    location: SourceLocation
    site: Site
    entry: LegendEntry | None
    to: Site
    place: str


class ScriptedEffect(NamedTuple):
    """One effect, and the fact that it has happened."""

    effect: fx.Effect
    when: Fact
    location: SourceLocation
    sites: Sequence[Site]
    repeats: bool

    @property
    def walled_entry(self) -> str:
        """The legend entry that it turns to wall, if it does."""
        if isinstance(self.effect, fx.Reshape) and self.effect.terrain == "wall":
            return self.effect.place
        return ""


class Spending(NamedTuple):
    """A choice, answer or topic that uses up some of an item."""

    item: str
    amount: int
    done: Fact
    location: SourceLocation


class Scripts:
    """Tells the solver what the adventure's contents and scripts can bring about."""

    def __init__(self, checked: CheckedAdventure, solver: Solver) -> None:
        self._checked = checked
        self._solver = solver
        self.requirements = RequirementRules(solver)
        self.moves: list[ScriptedMove] = []
        self.reshaped: set[tuple[str, str]] = set()
        """The level and name of each entry that an effect may make passable."""
        self.walled: dict[str, set[str]] = defaultdict(set)
        """By level, the entries that an effect may turn to wall."""
        self.effects: list[ScriptedEffect] = []
        self.spendings: list[Spending] = []
        self.sold: set[str] = set()
        self._add_shops()
        self._anywhere = list(checked.sites.values())
        self._add_items()
        self._add_monsters()
        self._add_spells_and_diseases()
        self._add_wanderers()
        self._add_wind_and_mapping()
        self._add_notebook()
        for entry in checked.entries():
            self._add_contents(entry)
            self._add_feature(entry)
            self._add_triggers(entry)
            self._add_dungeon_shop(entry)
        self.ways_in = self._add_ways_in()
        """By name, the fact that each site of the region is on the map."""
        self.requirements.counters.finish()

    def _new_fact(self, *needs: Fact, barrier: Barrier | None = None) -> Fact:
        """A new fact that comes true once all of `needs` are."""
        fact = facts.anonymous()
        self._solver.add(fact, *needs, barrier=barrier)
        return fact

    def _add_lots(
        self,
        when: Fact,
        fact_for: Callable[[str], Fact],
        entries: Iterable[str | fx.Lot],
        location: SourceLocation,
    ) -> None:
        """Adds each item or monster of a list. One that comes from a random table takes luck."""
        for kind, always in self._checked.kinds(entries).items():
            self._solver.add(fact_for(kind), when, barrier=None if always else Barrier("roll", location))

    def _add_shops(self) -> None:
        checked = self._checked
        town = checked.adventure.town or Town()
        for name, kind in checked.things.items.items():
            sold = name in town.prices or all(rules.sells(kind) for rules in checked.rule_sets)
            if sold and name not in town.lacks:
                self.sold.add(name)
                self._solver.add(facts.item(name))
            for tool in kind.tools:
                self._solver.add(facts.tool(tool), facts.item(name))

    def _add_items(self) -> None:
        for name, item in self._checked.things.items.items():
            held = facts.item(name)
            location = SourceLocation(("items", name))
            self._add_effects(item.use, held, _EffectSource(location.within("use"), self._anywhere))
            if item.relic:
                effects = [*item.relic.hits, *item.relic.cost]
                if item.relic.toll:
                    effects += item.relic.toll.effects
                self._add_effects(effects, held, _EffectSource(location.within("relic"), self._anywhere))

    def _add_monsters(self) -> None:
        for name, monster in self._checked.things.monsters.items():
            location = SourceLocation(("monsters", name))
            met = facts.monster(name)
            self._add_lots(met, facts.item, monster.carries, location)
            for number, topic in enumerate(monster.topics):
                where = location.within("topics", number)
                raised = self._add_offer(topic, met, where)
                self._note_spending(topic, raised, where)
                self._add_effects(topic.effects, raised, _EffectSource(where, self._anywhere, repeats=True))
            self._add_lots(met, facts.monster, monster.retinue, location)
            in_a_fight = [effect for attack in monster.attacks for effect in attack.effects]
            in_a_fight += monster.reacting
            if in_a_fight:
                self._add_by_chance(in_a_fight, location, met)

    def _add_spells_and_diseases(self) -> None:
        """Who will know a spell or catch a disease cannot be foretold, so each is taken to be possible."""
        for name, spell in self._checked.adventure.spells.items():
            effects = [effect for way in spell.ways for effect in (*way.effects, *way.once)]
            self._add_by_chance(effects, SourceLocation(("spells", name)))
        for name, condition in self._checked.things.conditions.items():
            if condition.course:
                self._add_by_chance(condition.course.effects, SourceLocation(("conditions", name)))

    def _add_by_chance(self, effects: list[fx.Effect], location: SourceLocation, *needs: Fact) -> None:
        lucky = self._new_fact(*needs, barrier=Barrier("roll", location))
        self._add_effects(effects, lucky, _EffectSource(location, self._anywhere))

    def _add_wanderers(self) -> None:
        for site in self._checked.sites.values():
            location = self._checked.level_location(site).within("wandering")
            self._add_wandering(site.level.wandering, site, facts.visited(site.id), location)
        for site, name, place, location in self._checked.entries():
            if place.room:
                inside = facts.near(site.id, name)
                self._add_wandering(place.room.wanderers, site, inside, location.within("room", "wandering"))
        region = self._checked.adventure.region
        if region:
            for country, table in region.encounters.items():
                location = SourceLocation(("region", "encounters", country))
                met = self._new_fact(barrier=Barrier("wanderer", location))
                self._add_lots(met, facts.monster, table, location)

    def _add_wandering(
        self, wandering: Wandering | None, site: Site, when: Fact, location: SourceLocation
    ) -> None:
        if wandering and wandering.chance != 0:
            met = self._new_fact(when, barrier=Barrier("wanderer", location))
            self._add_lots(met, facts.monster, wandering.bands, location)
            for line in wandering.lines:
                self._add_effects(line.effects, met, _EffectSource(location, [site], repeats=True))

    def _add_dungeon_shop(self, entry: LegendEntry) -> None:
        if shop := entry.place.shop:
            near = facts.near(entry.site.id, entry.name)
            is_open = self.requirements.met(shop, near, entry.location.within("shop"))
            self.sold.update(shop.wares)
            for kind in shop.wares:
                self._solver.add(facts.item(kind), is_open)

    def _add_ways_in(self) -> dict[str, Fact]:
        region = self._checked.adventure.region
        ways_in = {}
        for name, site in region.sites.items() if region else ():
            keys = ("region", "sites", name, "flag") if site.flag else ("region", "sites", name)
            ways_in[name] = self.requirements.met(site, facts.outside(), SourceLocation(keys))
        return ways_in

    def _add_wind_and_mapping(self) -> None:
        for site in self._checked.sites.values():
            for key, when in (("wind", site.level.wind), ("unmappable", site.level.unmappable)):
                if not isinstance(when, bool):
                    location = self._checked.level_location(site).within(key)
                    self.requirements.met(when, facts.visited(site.id), location)

    def _add_contents(self, entry: LegendEntry) -> None:
        site, name, place, location = entry
        near = facts.near(site.id, name)
        in_hand = facts.chest_opened(site.id, name) if place.chest else near
        self._add_lots(in_hand, facts.item, place.items, location)
        self._add_lots(near, facts.monster, place.monsters, location)
        if place.hidden:
            found = self._new_fact(near, barrier=Barrier("cache", location.within("hidden")))
            self._solver.add(found, near, facts.revealed(site.id, name))
            self._add_lots(found, facts.item, place.hidden.items, location)
        if place.trap:
            self._add_effects(
                self._checked.things.traps[place.trap].effects,
                near,
                _EffectSource(location, [site], entry=entry),
            )
        for keys, douses in (
            (("douses",), place.douses),
            (("room", "douses"), place.room and place.room.douses),
        ):
            if isinstance(douses, Dousing):
                self.requirements.met(douses, near, location.within(*keys))
        if place.stairs and place.stairs.known_when:
            told = Requirement(flag=place.stairs.known_when)
            self.requirements.note(told, location.within("stairs", "known_when"))
        for part, described in (("room", place.room), ("feature", place.feature)):
            if described:
                for flag in described.after:
                    self.requirements.met(Requirement(flag=flag), near, location.within(part, "after", flag))

    def _add_notebook(self) -> None:
        """Only a flag that nothing sets is a fault here, so none is `wanted` at any one moment."""
        adventure = self._checked.adventure
        for table, entries in (("clues", adventure.clues), ("tasks", adventure.tasks)):
            for name, noted in entries.items():
                keys = (table, name, "flag") if noted.flag else (table, name)
                self.requirements.note(noted, SourceLocation(keys))
        for name, task in adventure.tasks.items():
            self.requirements.note(Requirement(any_of=[*task.done]), SourceLocation(("tasks", name, "done")))

    def _add_triggers(self, entry: LegendEntry) -> None:
        site, name, place, location = entry
        for number, trigger in enumerate(place.triggers):
            beside: LegendEntry | None = entry
            if trigger.on in ("flag", "time"):
                moment = facts.visited(site.id)
                beside = None
            elif trigger.on == "cleared":
                moment = facts.near(site.id, name)
            else:
                moment = facts.stepped_on(site.id, name)
            where = location.within("triggers", number)
            fired = self.requirements.met(trigger, moment, where)
            most_times = 1 if trigger.once else None
            source = _EffectSource(
                where, [site], repeats=not trigger.once, entry=beside, most_times=most_times
            )
            self._add_effects(trigger.effects, fired, source)

    def _add_feature(self, entry: LegendEntry) -> None:
        feature = entry.place.feature
        if not feature:
            return
        near = facts.near(entry.site.id, entry.name)
        if feature.writing:
            where = entry.location.within("feature", "writing")
            all_can_read = self._checked.things.languages[feature.writing.language].distance == "local"
            read = self._new_fact(near, barrier=None if all_can_read else Barrier("writing", where))
            source = _EffectSource(where, [entry.site], entry=entry, most_times=len(entry.cells))
            self._add_effects(feature.writing.effects, read, source)
        for number, choice in enumerate(feature.choices):
            where = entry.location.within("feature", "choices", number)
            chosen = self._add_offer(choice, near, where)
            if choice.password:
                chosen = self._add_word(chosen)
            most_times = len(entry.cells) if choice.once else None
            source = _EffectSource(
                where, [entry.site], repeats=not choice.once, entry=entry, most_times=most_times
            )
            self._note_spending(choice, chosen, where)
            self._add_effects(choice.effects, chosen, source)

    def _add_offer(self, choice: Choice | fx.Answer, when: Fact, location: SourceLocation) -> Fact:
        """Returns the fact that a choice is on offer, and that the party has the item that it needs."""
        with_its_item = Requirement(carrying=choice.needs, all_of=[choice] if choice.is_conditional else [])
        return self.requirements.met(with_its_item, when, location)

    def _add_word(self, asked: Fact) -> Fact:
        """Every word is taken to be guessable."""
        said = facts.word_said()
        self._solver.add(said, asked)
        return said

    def _note_spending(self, choice: Choice | fx.Answer, done: Fact, location: SourceLocation) -> None:
        if choice.needs and choice.spends:
            self.spendings.append(Spending(choice.needs, choice.spends, done, location))

    def _add_effects(self, effects: Iterable[fx.Effect], when: Fact, source: _EffectSource) -> None:
        for effect in effects:
            self.effects.append(ScriptedEffect(effect, when, source.location, source.sites, source.repeats))
            if isinstance(effect, fx.Unlocking):
                self._add_effect(effect, when, source)

    def _add_effect(self, effect: fx.Unlocking, when: Fact, source: _EffectSource) -> None:
        if isinstance(effect, fx.Granting):
            self._add_grants(effect, when, source)
            return
        match effect:
            case fx.If():
                holds = self.requirements.met(effect, when, source.location)
                self._add_effects(effect.then, holds, source)
                self._add_effects(effect.otherwise, when, source)
            case fx.Save() | fx.SkillCheck() | fx.Random():
                self._add_gamble(effect, "roll", when, source)
            case fx.Password():
                self._add_gamble(effect, "riddle", self._add_word(when), source)
            case fx.Area():
                self._add_effects(effect.effects, when, source._replace(most_times=None))
            case fx.Timer():
                holds = self.requirements.met(effect, when, source.location)
                self._add_effects(effect.effects, holds, source._replace(entry=None))
            case fx.ChangeCounter():
                self.requirements.counters.add_change(effect, when, source.most_times)
            case fx.Ask():
                for answer in effect.answers:
                    given = self._add_offer(answer, when, source.location)
                    self._note_spending(answer, given, source.location)
                    self._add_effects(answer.effects, given, source)
            case fx.Transport():
                self._add_move(effect, when, source)
            case fx.Reshape():
                self._add_reshaping(effect, when, source)
            case fx.SetFlag():
                self._solver.add(facts.flag(effect.flag), when)
            case fx.OpenWay() | fx.Reveal():
                done = facts.opened if isinstance(effect, fx.OpenWay) else facts.revealed
                for site in source.sites:
                    self._solver.add(done(site.id, effect.place), when, facts.visited(site.id))
            case _:
                assert_never(effect)

    def _add_grants(self, effect: fx.Granting, when: Fact, source: _EffectSource) -> None:
        """Adds the items and monsters that the effect names."""
        for reference in effect.references:
            named = getattr(effect, reference.field)
            entries = named if isinstance(named, list) else [named]
            if reference.sort in ("item", "item lot"):
                self._add_lots(when, facts.item, entries, source.location)
            elif reference.sort in ("monster", "monster lot"):
                self._add_lots(when, facts.monster, entries, source.location)

    def _add_gamble(self, effect: fx.Holding, barrier: str, when: Fact, source: _EffectSource) -> None:
        """A roll or a guess takes luck, unless it can be tried again and again, or its outcomes agree."""
        lucky = when if source.repeats else self._new_fact(when, barrier=Barrier(barrier, source.location))
        first, *others = [effects for _, effects in fx.branches(effect)]
        either_way = [each for each in first if all(each in other for other in others)]
        by_luck = [each for effects in (first, *others) for each in effects if each not in either_way]
        self._add_effects(by_luck, lucky, source)
        self._add_effects(either_way, when, source)

    def _add_move(self, effect: fx.Transport, when: Fact, source: _EffectSource) -> None:
        for site in source.sites:
            to = self._checked.sites.get(effect.level or site.id)
            if to and effect.place in to.level.legend:
                moved = self._new_fact(when, facts.visited(site.id))
                self._solver.add(facts.landed(to.id, effect.place), moved)
                self.moves.append(ScriptedMove(moved, source.location, site, source.entry, to, effect.place))

    def _add_reshaping(self, effect: fx.Reshape, when: Fact, source: _EffectSource) -> None:
        if effect.terrain == "wall":
            for site in source.sites:
                self.walled[site.id].add(effect.place)
            return
        barrier = (
            Barrier(effect.terrain, source.location)
            if terrain.GLYPHS_BY_NAME[effect.terrain] in terrain.OBSTACLES
            else None
        )
        for site in source.sites:
            self.reshaped.add((site.id, effect.place))
            done = facts.reshaped(site.id, effect.place)
            self._solver.add(done, when, facts.visited(site.id), barrier=barrier)
