"""A character sheet as titled lists of label and value."""

from crawler.core.clock import span
from crawler.core.phrase import listed
from crawler.engine import inventory
from crawler.engine.ruleset import RuleSet
from crawler.engine.state import FOREVER, Creature, Slot
from crawler.text.catalogue import sentence, t, words

Block = tuple[str, list[tuple[str, str]]]

SLOTS: tuple[Slot, ...] = ("hands", "worn", "belt", "pouch", "pack")


def sheet_blocks(rules: RuleSet, who: Creature, clock: int = 0) -> list[Block]:
    blocks = [
        (sentence(section.title), [(sentence(label), words(value)) for label, value in section.rows])
        for section in rules.describe(who)
    ]
    conditions = [
        (
            sentence(listed([kind.name])),
            t(
                "sheet.condition",
                text=kind.text,
                cause=condition.cause,
                end=t("sheet.until_cured")
                if condition.until == FOREVER
                else t("sheet.ends_in", time=span(condition.until - clock)),
            ),
        )
        for condition in who.conditions
        for kind in [rules.things.conditions[condition.kind]]
    ]
    gear = [
        (
            t(f"slot_title.{slot}"),
            words(listed(inventory.label(rules.kind_of(item), item.count) for item in items)),
        )
        for slot in SLOTS
        if (items := inventory.in_slot(who, slot))
    ]
    extras = [(t("sheet.conditions"), conditions), (t("sheet.gear"), gear)]
    return blocks + [block for block in extras if block[1]]
