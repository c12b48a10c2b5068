"""A character sheet as titled lists of label and value, and the party's sheets as a document."""

from crawler.core.clock import span
from crawler.core.phrase import listed
from crawler.documents.document import Document, DocumentItem, Group, Heading, ItemList, Paragraph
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


def _how_it_ends(rules: RuleSet, condition: Condition, clock: int) -> str:
    kind = rules.things.conditions[condition.kind]
    if condition.item:
        return t("sheet.until_lifted" if kind.sort == "curse" else "sheet.until_put_off")
    if condition.until != FOREVER:
        time_left = span(max(1, condition.until - clock))
        return t("sheet.kills_in" if kind.fatal else "sheet.ends_in", time=time_left)
    remedy = f"sheet.until_not_{condition.kind}"
    return t(remedy if remedy in templates() else "sheet.until_cured", n=condition.degree)


def _condition_row(rules: RuleSet, condition: Condition, clock: int) -> tuple[str, str]:
    kind = rules.things.conditions[condition.kind]
    name = sentence(listed([kind.name]))
    if condition.degree > 1:
        name = t("sheet.degree", name=name, n=condition.degree)
    end = _how_it_ends(rules, condition, clock)
    return name, t("sheet.condition", text=kind.text, cause=condition.cause, end=end)


def _hunger_and_thirst(rules: RuleSet, who: Creature) -> list[tuple[str, str]]:
    """The rows for what hunger and thirst have done, which no condition records."""
    if who.death:
        return []
    rows = []
    if who.needs.wasted:
        rows.append((t("sheet.wasted"), t("sheet.wasted_value", n=who.needs.wasted)))
    if who.needs.thirsts:
        left = rules.tuning.hardships.fatal_thirsts - who.needs.thirsts
        rows.append((t("sheet.parched"), t("sheet.parched_value", n=left)))
    return rows


def _gear(rules: RuleSet, who: Creature) -> list[tuple[str, str]]:
    rows = []
    for slot in SLOTS:
        if items := inventory.in_slot(who, slot):
            labels = listed(inventory.item_label(rules.things, item) for item in items)
            rows.append((t(f"slot_title.{slot}"), words(labels)))
    return rows


def sheet_blocks(rules: RuleSet, who: Creature, clock: int = 0) -> list[Block]:
    """The sections of a character's sheet: the rule set's own, then conditions and gear."""
    blocks = [
        (sentence(section.title), [(sentence(label), words(value)) for label, value in section.rows])
        for section in rules.describe(who)
    ]
    conditions = [_condition_row(rules, condition, clock) for condition in who.conditions]
    conditions += _hunger_and_thirst(rules, who)
    if conditions:
        blocks.append((t("sheet.conditions"), conditions))
    if gear := _gear(rules, who):
        blocks.append((t("sheet.gear"), gear))
    return blocks


def assistance(session: Session) -> list[Paragraph]:
    """The notice that goes on every export of a game in which the referee has intervened."""
    return [Paragraph(t("takeaway.assisted"), "notice")] if session.assisted else []


def _page(session: Session, who: Creature) -> Group:
    """One character's page. It repeats the game's details, since each player is handed only their own."""
    ctx = session.ctx
    (_, first), *rest = sheet_blocks(ctx.rules, who, ctx.state.clock)
    boxes = [
        Group(
            "box",
            [Heading(title, 3), ItemList([DocumentItem(value, label) for label, value in rows], "terms")],
        )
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
