"""Building a character from points."""

from typing import Any

from crawler.content.items import COPPER_A_SILVER
from crawler.core.phrase import Phrase, say
from crawler.core.records import copy_of, from_plain, to_plain
from crawler.engine.creatures import veterans
from crawler.engine.creatures.creation import Draft, DraftPage, DraftRow
from crawler.engine.items import inventory
from crawler.engine.model.command import Refused
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.ruleset import RuleSet
from crawler.rules.d12.characters import advancement, description, sheets
from crawler.rules.d12.combat import monster_stats
from crawler.rules.d12.tables import Build, Power, Tables


def follower(tables: Tables, name: str, level: int) -> Creature:
    """A commoner at level 0. Otherwise as tough and skilful as a monster of that threat, with any weapon."""
    usual = tables.monsters
    score = min(usual.best_skill, usual.skill + level) if level else tables.making.commoner
    sheet = sheets.Character(next(iter(tables.paths)), dict.fromkeys(tables.attributes, score))
    who = Creature(0, name, sheet, hp=0, max_hp=0, level=max(1, level))
    if level:
        sheet.weapons = list(tables.weapons)
        who.max_hp = monster_stats.usual_hp(tables, level)
    else:
        who.max_hp = sheets.full_hp(tables, who)
    who.hp = who.max_hp
    return who


class PointsDraft(Draft):
    """A character being built. Every attribute starts at the average, with no points to spare."""

    def __init__(self, rules: RuleSet, tables: Tables, name: str, level: int) -> None:
        super().__init__(rules, name, tables.making.purse * level * COPPER_A_SILVER)
        self.tables = tables
        scores = dict.fromkeys(tables.attributes, tables.average_score)
        self.sheet = sheets.Character(next(iter(tables.paths)), scores)
        xp_by_level = [0, *tables.making.xp]
        self.who = Creature(0, name, self.sheet, hp=0, max_hp=0, level=level, xp=xp_by_level[level - 1])

    def bare(self) -> Creature:
        who = copy_of(self.who)
        who.name = self.name
        who.hp = who.max_hp = sheets.full_hp(self.tables, who)
        return who

    def character(self) -> Creature:
        who = super().character()
        wants_second = (
            sheets.perk(self.tables, who, "dual_wield") and inventory.free_hands(self.rules, who) == 1
        )
        if wants_second and (weapon := self._off_hand_weapon(who)):
            weapon.slot = "hands"
        return who

    def _off_hand_weapon(self, who: Creature) -> Item | None:
        for item in inventory.in_slot(who, "belt"):
            stats = sheets.weapon_of(self.rules, self.tables, item)
            is_one_melee_weapon = item.count == 1 and stats and not stats.missile
            if is_one_melee_weapon and self.rules.hands_needed(who, self.rules.kind_of(item)) == 1:
                return item
        return None

    def choices(self) -> dict[str, Any]:
        return super().choices() | {"who": to_plain(self.who)}

    def restore(self, choices: dict[str, Any]) -> None:
        super().restore(choices)
        self.who = from_plain(choices["who"], Creature)
        assert isinstance(self.who.sheet, sheets.Character)
        self.sheet = self.who.sheet

    def shop_rules(self) -> list[str]:
        return [*super().shop_rules(), "d12.armour"]

    def kit_ids(self) -> list[str]:
        return self.tables.paths[self.sheet.path].kits

    def gifts(self) -> dict[str, int]:
        return veterans.gear(self.rules, self.sheet.path, self.who.level)

    def unfinished(self) -> Phrase | None:
        if left := advancement.points_left(self.tables, self.who):
            return say("draft.attribute_points_left", n=left)
        if (left := advancement.weapons_left(self.tables, self.who)) > 0:
            return say("draft.weapons_left", n=left)
        return None

    def own_pages(self) -> list[DraftPage]:
        power_sort = "spell" if self.tables.paths[self.sheet.path].magic else "skill"
        pages = [
            self._attributes_page(),
            self._path_page(),
            self._learning_page("feat"),
            self._learning_page(power_sort),
        ]
        if self.sheet.weapons or advancement.weapons_left(self.tables, self.who):
            pages.append(self._weapons_page())
        return pages

    def _attributes_page(self) -> DraftPage:
        making = self.tables.making
        rows = [
            DraftRow(key, attribute.name, value=self.sheet.scores[key], detail=[attribute.text])
            for key, attribute in self.tables.attributes.items()
        ]
        left = advancement.points_left(self.tables, self.who)
        hint = say("draft.attributes_hint", n=left, least=making.least, most=making.most)
        rules = ["d12.attributes", "d12.scale", "d12.hp", "d12.dodge"]
        return DraftPage("attributes", say("draft.attributes"), hint, rows, rules, counted=True)

    def _path_page(self) -> DraftPage:
        rows = [
            DraftRow(key, path.name, detail=[path.text], chosen=key == self.sheet.path)
            for key, path in self.tables.paths.items()
        ]
        rules = ["d12.weapon-path", "d12.spell-path", "d12.mp"]
        return DraftPage("path", say("draft.path"), say("draft.path_hint"), rows, rules)

    def _learning_page(self, sort: str) -> DraftPage:
        """The page of feats, of skills or of spells."""
        rows = []
        for name, (its_sort, entry) in advancement.learnable(self.tables, self.sheet.path).items():
            if its_sort == sort:
                facts = description.power_facts(self.tables, entry) if isinstance(entry, Power) else []
                is_known = name in self.sheet.learned
                rows.append(
                    DraftRow(name, entry.name, self._price(name), [entry.text, *facts], chosen=is_known)
                )
        hint = say("draft.knowledge_hint", n=advancement.knowledge_left(self.tables, self.who))
        return DraftPage(sort, say(f"draft.{sort}s_page"), hint, rows, [f"d12.{sort}s"])

    def _price(self, name: str) -> Phrase:
        """What it would cost in Knowledge to learn something."""
        if name in self.sheet.learned:
            return say("draft.known", n=0)
        left = advancement.knowledge_left(self.tables, self.who)
        cost = left - advancement.knowledge_left(self.tables, self.who, adding=name)
        return say("draft.knowledge" if cost else "draft.free", n=cost)

    def _weapons_page(self) -> DraftPage:
        kinds = self.rules.things.items
        rows = [
            DraftRow(
                key,
                inventory.label(kinds[key]),
                value=self.tables.attributes[stats.attribute].short,
                detail=self.rules.item_facts(kinds[key]),
                chosen=key in self.sheet.weapons,
            )
            for key, stats in self.tables.weapons.items()
        ]
        hint = say("draft.weapons_hint", n=advancement.weapons_left(self.tables, self.who))
        return DraftPage("weapons", say("draft.weapons"), hint, rows, ["d12.weapons", "d12.advantage"])

    def change(self, page: str, row: str, by: int) -> None:
        known = self.sheet.weapons if page == "weapons" else self.sheet.learned
        if page == "attributes":
            self._change_score(row, by)
        elif page == "path":
            self._choose_path(row)
        elif row in known:
            known.remove(row)
            # A feat that is given up takes with it the proficiencies that it brought.
            while self.sheet.weapons and advancement.weapons_left(self.tables, self.who) < 0:
                self.sheet.weapons.pop()
        else:
            advancement.check_can_learn(self.tables, self.who, row)
            advancement.learn(self.tables, self.who, row)

    def _choose_path(self, path: str) -> None:
        """A change of path undoes all that was learned and bought."""
        if path != self.sheet.path:
            self.sheet.path = path
            self.sheet.learned = []
            self.sheet.weapons = []
            self.goods = {}

    def _change_score(self, attribute: str, by: int) -> None:
        making = self.tables.making
        if by > 0:
            advancement.check_can_raise(self.tables, self.who, attribute)
        elif self.sheet.scores[attribute] <= making.least:
            raise Refused("at_the_limit", least=making.least, most=making.most)
        elif attribute == "knowledge" and advancement.knowledge_left(self.tables, self.who) <= 0:
            raise Refused("knowledge_spent")
        self.sheet.scores[attribute] += by

    def follow(self, build: Build) -> Creature:
        """Make a build's choices, by the same rules as a player's."""
        self._choose_path(build.path)
        wanted = dict(zip(self.tables.attributes, build.scores, strict=True))
        # Lowering comes first, to free the points for raising.
        for attribute, score in wanted.items():
            while self.sheet.scores[attribute] > score:
                self._change_score(attribute, -1)
        for attribute, score in wanted.items():
            while self.sheet.scores[attribute] < score:
                self._change_score(attribute, 1)
        best_two = sorted(wanted, key=lambda attribute: -wanted[attribute])[:2]
        for point in range(advancement.points_left(self.tables, self.who)):
            self._change_score(best_two[point % 2], 1)
        for name in (*build.learned, *build.weapons):
            self.change("weapons" if name in self.tables.weapons else "feat", name, 1)
        self.who.policies = dict(build.policies)
        if build.kit:
            self.buy_kit(build.kit)
        else:
            self.goods = dict(build.items)
            # The gear is what the first level's money bought, and each later level's is still to spend.
            later_purses = self.tables.making.purse * (self.who.level - 1) * COPPER_A_SILVER
            self.purse += later_purses - self.change_left
        return self.character()
