"""Building a character from points."""

from typing import Any

from crawler.content.things import COPPER_A_SILVER
from crawler.core.phrase import Phrase, say
from crawler.core.records import copy_of, from_plain, to_plain
from crawler.engine.creatures.creation import Draft, DraftPage, DraftRow
from crawler.engine.items import inventory
from crawler.engine.model.command import Refused
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import RuleSet
from crawler.rules.d12.characters import advancement, description, sheets
from crawler.rules.d12.tables import Build, Power, Tables


class PointsDraft(Draft):
    def __init__(self, rules: RuleSet, tables: Tables, name: str, level: int) -> None:
        super().__init__(rules, name, tables.making.purse * level * COPPER_A_SILVER)
        self.tables = tables
        even = tables.making.points // len(tables.attributes)
        self.sheet = sheets.Character(next(iter(tables.paths)), dict.fromkeys(tables.attributes, even))
        self.who = Creature(0, name, self.sheet, 0, 0, level=level, xp=[0, *tables.making.xp][level - 1])

    def bare(self) -> Creature:
        who = copy_of(self.who)
        who.name = self.name
        who.hp = who.max_hp = sheets.full_hp(self.tables, who)
        return who

    def character(self) -> Creature:
        who = super().character()
        if sheets.perk(self.tables, who, "dual_wield") and inventory.free_hands(self.rules, who) == 1:
            spare = (item for item in inventory.in_slot(who, "belt") if item.count == 1)
            for item in spare:
                weapon = sheets.weapon_of(self.rules, self.tables, item)
                if (
                    weapon
                    and not weapon.missile
                    and self.rules.hands_needed(who, self.rules.kind_of(item)) == 1
                ):
                    item.slot = "hands"
                    break
        return who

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

    def unfinished(self) -> Phrase | None:
        if left := advancement.points_left(self.tables, self.who):
            return say("draft.attribute_points_left", n=left)
        if (left := advancement.weapons_left(self.tables, self.who)) > 0:
            return say("draft.weapons_left", n=left)
        return None

    def own_pages(self) -> list[DraftPage]:
        tables, sheet = self.tables, self.sheet
        scores = [DraftRow(key, a.name, sheet.scores[key], [a.text]) for key, a in tables.attributes.items()]
        paths = [
            DraftRow(key, path.name, detail=[path.text], chosen=key == sheet.path)
            for key, path in tables.paths.items()
        ]
        points = say(
            "draft.attributes_hint",
            n=advancement.points_left(tables, self.who),
            least=tables.making.least,
            most=tables.making.most,
        )
        pages = [
            DraftPage(
                "attributes",
                say("draft.attributes"),
                points,
                scores,
                ["d12.attributes", "d12.scale", "d12.hp", "d12.dodge"],
                counted=True,
            ),
            DraftPage(
                "path",
                say("draft.path"),
                say("draft.path_hint"),
                paths,
                ["d12.weapon-path", "d12.spell-path", "d12.mp"],
            ),
            self._lessons("feat"),
            self._lessons("spell" if tables.paths[sheet.path].magic else "skill"),
        ]
        return (
            [*pages, self._weapons()]
            if sheet.weapons or advancement.weapons_left(tables, self.who)
            else pages
        )

    def _lessons(self, sort: str) -> DraftPage:
        tables, left = self.tables, advancement.knowledge_left(self.tables, self.who)
        rows = []
        for name, (kind, entry) in advancement.catalogue(tables, self.sheet.path).items():
            if kind == sort:
                known = name in self.sheet.learned
                cost = 0 if known else left - advancement.knowledge_left(tables, self.who, name)
                price = say("draft.known" if known else "draft.knowledge" if cost else "draft.free", n=cost)
                facts = description.power_facts(tables, entry) if isinstance(entry, Power) else []
                rows.append(DraftRow(name, entry.name, price, [entry.text, *facts], known))
        return DraftPage(
            sort, say(f"draft.{sort}s_page"), say("draft.knowledge_hint", n=left), rows, [f"d12.{sort}s"]
        )

    def _weapons(self) -> DraftPage:
        things, trained = self.rules.things.items, self.sheet.weapons
        rows = [
            DraftRow(
                key,
                inventory.label(things[key]),
                self.tables.attributes[weapon.attribute].short,
                self.rules.item_facts(things[key]),
                key in trained,
            )
            for key, weapon in self.tables.weapons.items()
        ]
        hint = say("draft.weapons_hint", n=advancement.weapons_left(self.tables, self.who))
        return DraftPage("weapons", say("draft.weapons"), hint, rows, ["d12.weapons", "d12.advantage"])

    def change(self, page: str, row: str, by: int) -> None:
        sheet = self.sheet
        if page == "attributes":
            self._shift(row, by)
        elif page == "path":
            if row != sheet.path:
                sheet.path, sheet.learned, sheet.weapons, self.goods = row, [], [], {}
        elif row in (known := sheet.weapons if page == "weapons" else sheet.learned):
            known.remove(row)
            del sheet.weapons[len(sheet.weapons) + min(0, advancement.weapons_left(self.tables, self.who)) :]
        else:
            advancement.check_can_learn(self.tables, self.who, row)
            advancement.learn(self.tables, self.who, row)

    def _shift(self, attribute: str, by: int) -> None:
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
        self.change("path", build.path, 1)
        wanted = dict(zip(self.tables.attributes, build.scores, strict=True))
        for by in (-1, 1):
            for attribute, score in wanted.items():
                for _ in range((score - self.sheet.scores[attribute]) * by):
                    self._shift(attribute, by)
        for _ in range(advancement.points_left(self.tables, self.who)):
            self._shift(max(wanted, key=wanted.__getitem__), 1)
        for name in (*build.learned, *build.weapons):
            self.change("weapons" if name in self.tables.weapons else "feat", name, 1)
        self.who.policies = dict(build.policies)
        if build.kit:
            self.buy_kit(build.kit)
        else:
            self.goods = dict(build.items)
            self.purse -= self.change_left
        return self.character()
