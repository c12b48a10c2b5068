"""The rules by which items, monsters and flags follow from places, choices and effects."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from crawler.authoring.checking import facts
from crawler.authoring.checking.checked_adventure import Entry, Spot, Subject
from crawler.authoring.checking.solver import Barrier, Fact, Logic
from crawler.content import effects as fx
from crawler.content.town import Town
from crawler.world import grid
from crawler.world.site import Site, glyph_of


class Test(NamedTuple):
    """Somewhere that a flag or an item is asked for."""

    name: str
    spot: Spot
    when: Fact
    wanted: bool = True
    """False where it is only the flag's absence that matters."""


class _Stage(NamedTuple):
    """Where some effects happen. Those of an item or a monster may happen on any level."""

    spot: Spot
    sites: Sequence[Site]
    repeats: bool = False
    entry: Entry | None = None
    """What the party must be beside, if anything."""


class Move(NamedTuple):
    """An effect that carries the party from beside an entry, or else from anywhere on a level."""

    when: Fact
    spot: Spot
    site: Site
    entry: Entry | None
    to: Site
    place: str


class Scripts:
    def __init__(self, subject: Subject, logic: Logic) -> None:
        self._subject, self._logic = subject, logic
        self.flag_tests: list[Test] = []
        self.item_tests: list[Test] = []
        self.moves: list[Move] = []
        self.reshaped: set[tuple[str, str]] = set()
        """The level and name of each entry that an effect may make passable."""
        self._add_shops()
        self._add_things()
        self._add_wanderers()
        self._add_climates()
        for entry in subject.entries():
            self._add_contents(entry)
            self._add_feature(entry)
            self._add_triggers(entry)

    def _step(self, *needs: Fact, barrier: Barrier | None = None) -> Fact:
        self._logic.add(fact := facts.fresh(), *needs, barrier=barrier)
        return fact

    def _yields(
        self, when: Fact, sort: Callable[[str], Fact], entries: Iterable[str | fx.Lot], spot: Spot
    ) -> None:
        for kind, always in self._subject.kinds(entries).items():
            self._logic.add(sort(kind), when, barrier=None if always else Barrier("roll", spot))

    def _add_shops(self) -> None:
        subject = self._subject
        town = subject.adventure.town or Town()
        for name, kind in subject.things.items.items():
            sold = name in town.prices or all(rules.sells(kind) for rules in subject.rule_sets)
            if sold and name not in town.lacks:
                self._logic.add(facts.item(name))
            for tool in kind.tools:
                self._logic.add(facts.tool(tool), facts.item(name))

    def _add_things(self) -> None:
        things, anywhere = self._subject.things, list(self._subject.sites.values())
        for name, item in things.items.items():
            self._effects(item.use, facts.item(name), _Stage(Spot(("items", name, "use")), anywhere))
            if relic := item.relic:
                effects = [*relic.hits, *relic.cost, *(relic.toll.effects if relic.toll else ())]
                self._effects(effects, facts.item(name), _Stage(Spot(("items", name, "relic")), anywhere))
        for name, monster in things.monsters.items():
            spot, met = Spot(("monsters", name)), facts.monster(name)
            self._yields(met, facts.item, monster.carries, spot)
            for number, topic in enumerate(monster.topics):
                where = spot.within("topics", number)
                raised = self._provided(met, where, topic.flag, topic.needs, topic.unless)
                self._effects(topic.effects, raised, _Stage(where, anywhere, repeats=True))
            self._yields(met, facts.monster, monster.retinue, spot)
            if effects := [
                *(effect for attack in monster.attacks for effect in attack.effects),
                *monster.reacting,
            ]:
                self._effects(effects, self._step(met, barrier=Barrier("roll", spot)), _Stage(spot, anywhere))
        # Who will know a spell or catch a disease cannot be told, so each is taken to be possible.
        by_chance = {
            Spot(("spells", name)): [effect for way in spell.ways for effect in (*way.effects, *way.once)]
            for name, spell in self._subject.adventure.spells.items()
        }
        for name, condition in things.conditions.items():
            if condition.course:
                by_chance[Spot(("conditions", name))] = condition.course.effects
        for spot, effects in by_chance.items():
            self._effects(effects, self._step(barrier=Barrier("roll", spot)), _Stage(spot, anywhere))

    def _add_wanderers(self) -> None:
        for site in self._subject.sites.values():
            if (wandering := site.level.wandering) and wandering.chance != 0:
                spot = self._subject.level_spot(site).within("wandering")
                met = self._step(facts.visited(site.id), barrier=Barrier("wanderer", spot))
                self._yields(met, facts.monster, wandering.table, spot)
        if region := self._subject.adventure.region:
            for country, table in region.encounters.items():
                spot = Spot(("region", "encounters", country))
                self._yields(self._step(barrier=Barrier("wanderer", spot)), facts.monster, table, spot)

    def _add_climates(self) -> None:
        for site in self._subject.sites.values():
            for key, when in (("wind", site.level.wind), ("unmappable", site.level.unmappable)):
                if not isinstance(when, bool):
                    spot = self._subject.level_spot(site).within(key)
                    self._provided(facts.visited(site.id), spot, when.flag, "", when.unless)

    def _add_contents(self, entry: Entry) -> None:
        site, name, place, spot = entry
        near = facts.near(site.id, name)
        self._yields(facts.unpacked(site.id, name) if place.chest else near, facts.item, place.items, spot)
        self._yields(near, facts.monster, place.monsters, spot)
        if place.hidden:
            found = self._step(near, barrier=Barrier("cache", spot.within("hidden")))
            self._logic.add(found, near, facts.revealed(site.id, name))
            self._yields(found, facts.item, place.hidden.items, spot)
        if place.trap:
            self._effects(
                self._subject.things.traps[place.trap].effects, near, _Stage(spot, [site], entry=entry)
            )
        for part, described in (("room", place.room), ("feature", place.feature)):
            for flag in described.after if described else ():
                self.flag_tests.append(Test(flag, spot.within(part, "after", flag), near))

    def _add_triggers(self, entry: Entry) -> None:
        site, name, place, spot = entry
        anywhere = dict.fromkeys(("flag", "time"), facts.visited(site.id))
        moments = anywhere | {"cleared": facts.near(site.id, name)}
        for number, trigger in enumerate(place.triggers):
            where, moment = (
                spot.within("triggers", number),
                moments.get(trigger.on, facts.trodden(site.id, name)),
            )
            fired = self._provided(moment, where, trigger.flag, "", trigger.unless)
            beside = None if trigger.on in anywhere else entry
            self._effects(trigger.effects, fired, _Stage(where, [site], not trigger.once, beside))

    def _add_feature(self, entry: Entry) -> None:
        if not (feature := entry.place.feature):
            return
        near, spot = facts.near(entry.site.id, entry.name), entry.spot.within("feature")
        if writing := feature.writing:
            plain = self._subject.things.languages[writing.language].distance == "local"
            read = self._step(near, barrier=None if plain else Barrier("writing", spot.within("writing")))
            self._effects(writing.effects, read, _Stage(spot.within("writing"), [entry.site], entry=entry))
        for number, choice in enumerate(feature.choices):
            where = spot.within("choices", number)
            chosen = self._provided(near, where, choice.flag, choice.needs, choice.unless)
            self._effects(choice.effects, chosen, _Stage(where, [entry.site], not choice.once, entry))

    def _provided(self, when: Fact, spot: Spot, flag: str, item: str, unless: str = "") -> Fact:
        needs = [when]
        if flag:
            needs.append(facts.flag(flag))
            self.flag_tests.append(Test(flag, spot, when))
        if unless:
            self.flag_tests.append(Test(unless, spot, when, wanted=False))
        if item:
            needs.append(facts.item(item))
            self.item_tests.append(Test(item, spot, when))
        return self._step(*needs)

    def _effects(self, effects: Iterable[fx.Effect], when: Fact, stage: _Stage) -> None:
        for effect in effects:
            match effect:
                case fx.If():
                    holds = self._provided(when, stage.spot, effect.flag, effect.carrying)
                    self._effects(effect.then, holds, stage)
                    self._effects(effect.otherwise, when, stage)
                case fx.Branching():
                    rolled = when if stage.repeats else self._step(when, barrier=Barrier("roll", stage.spot))
                    self._effects([*effect.passed, *effect.failed], rolled, stage)
                    self._effects([each for each in effect.passed if each in effect.failed], when, stage)
                case fx.Area():
                    self._effects(effect.effects, when, stage)
                case fx.Ask():
                    for answer in effect.answers:
                        given = self._provided(when, stage.spot, answer.flag, answer.needs, answer.unless)
                        self._effects(answer.effects, given, stage)
                case fx.Transport():
                    self._add_move(effect, when, stage)
                case fx.Reshape() if effect.terrain != "wall":
                    self._add_reshaping(effect, when, stage)
                case fx.SetFlag():
                    self._logic.add(facts.flag(effect.flag), when)
                case fx.Give():
                    self._yields(when, facts.item, effect.items, stage.spot)
                case fx.Conjure():
                    self._logic.add(facts.item(effect.item), when)
                case fx.Spawn():
                    self._yields(when, facts.monster, effect.monsters, stage.spot)
                case fx.OpenWay() | fx.Reveal():
                    done = facts.opened if isinstance(effect, fx.OpenWay) else facts.revealed
                    for site in stage.sites:
                        self._logic.add(done(site.id, effect.place), when, facts.visited(site.id))

    def _add_move(self, effect: fx.Transport, when: Fact, stage: _Stage) -> None:
        for site in stage.sites:
            to = self._subject.sites.get(effect.level or site.id)
            if to and effect.place in to.level.legend:
                moved = self._step(when, facts.visited(site.id))
                self._logic.add(facts.landed(to.id, effect.place), moved)
                self.moves.append(Move(moved, stage.spot, site, stage.entry, to, effect.place))

    def _add_reshaping(self, effect: fx.Reshape, when: Fact, stage: _Stage) -> None:
        hard_going = (
            Barrier(effect.terrain, stage.spot) if glyph_of(effect.terrain) in grid.OBSTACLES else None
        )
        for site in stage.sites:
            self.reshaped.add((site.id, effect.place))
            done = facts.reshaped(site.id, effect.place)
            self._logic.add(done, when, facts.visited(site.id), barrier=hard_going)
