"""A character sheet as titled lists of label and value, and the party's sheets as a document."""

from crawler.core.clock import span
from crawler.core.phrase import listed
from crawler.documents.document import Document, Group, Heading, Item, Items, Paragraph
from crawler.documents.journal import obituary
from crawler.engine.items import inventory
from crawler.engine.items.money import money
from crawler.engine.model.condition import FOREVER, Condition
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Slot
from crawler.engine.model.ruleset import RuleSet
from crawler.session.session import Session
from crawler.text import formatting
from crawler.text.catalogue import sentence, t, templates, words

Block = tuple[str, list[tuple[str, str]]]

SLOTS: tuple[Slot, ...] = ("hands", "worn", "belt", "pouch", "pack")


def _condition(rules: RuleSet, condition: Condition, clock: int) -> tuple[str, str]:
    kind, remedy = rules.things.conditions[condition.kind], f"sheet.until_not_{condition.kind}"
    if condition.item:
        end = t("sheet.until_lifted" if kind.sort == "curse" else "sheet.until_put_off")
    elif condition.until != FOREVER:
        end = t(
            "sheet.kills_in" if kind.fatal else "sheet.ends_in", time=span(max(1, condition.until - clock))
        )
    else:
        end = t(remedy if remedy in templates() else "sheet.until_cured", n=condition.degree)
    name = sentence(listed([kind.name]))
    if condition.degree > 1:
        name = t("sheet.degree", name=name, n=condition.degree)
    return name, t("sheet.condition", text=kind.text, cause=condition.cause, end=end)


def _wants(rules: RuleSet, who: Creature) -> list[tuple[str, str]]:
    """What hunger and thirst have done, which no condition records."""
    needs, rows = who.needs, []
    if needs.wasted:
        rows.append((t("sheet.wasted"), t("sheet.wasted_value", n=needs.wasted)))
    if needs.thirsts:
        left = rules.tuning.hardships.fatal_thirsts - needs.thirsts
        rows.append((t("sheet.parched"), t("sheet.parched_value", n=left)))
    return [] if who.death else rows


def sheet_blocks(rules: RuleSet, who: Creature, clock: int = 0) -> list[Block]:
    blocks = [
        (sentence(section.title), [(sentence(label), words(value)) for label, value in section.rows])
        for section in rules.describe(who)
    ]
    conditions = [_condition(rules, condition, clock) for condition in who.conditions] + _wants(rules, who)
    gear = [
        (
            t(f"slot_title.{slot}"),
            words(listed(inventory.item_label(rules.things, item) for item in items)),
        )
        for slot in SLOTS
        if (items := inventory.in_slot(who, slot))
    ]
    extras = [(t("sheet.conditions"), conditions), (t("sheet.gear"), gear)]
    return blocks + [block for block in extras if block[1]]


def assistance(session: Session) -> list[Paragraph]:
    """A game that the referee has had a hand in says so on whatever is taken from it."""
    return [Paragraph(t("takeaway.assisted"), "notice")] if session.assisted else []


def _page(session: Session, who: Creature) -> Group:
    """Says all that bears on it, since each player is handed only their own."""
    ctx = session.ctx
    (_, first), *rest = sheet_blocks(ctx.rules, who, ctx.state.clock)
    boxes = [
        Group("box", [Heading(title, 3), Items([Item(value, label) for label, value in rows], "terms")])
        for title, rows in [(t("sheets.outline"), first), *rest]
        if rows
    ]
    time = formatting.time_of_day(ctx.state.clock)
    about = t("sheets.about", rules=ctx.rules.tables.name, time=time, money=money(ctx.state.bank))
    fate = [Paragraph(" ".join(obituary(ctx, who)), "notice")] if who.death else []
    return Group(
        "page",
        [Heading(who.name), Paragraph(about, "aside"), *assistance(session), *fate, Group("columns", boxes)],
    )


def document(session: Session) -> Document:
    ctx = session.ctx
    pages = [_page(session, who) for who in ctx.state.party]
    return Document(t("sheets.title", adventure=ctx.adventure.title), pages, "sheets")
