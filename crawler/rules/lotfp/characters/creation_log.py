"""The roll call that opens the log: what each rule of character creation gave each member."""

from crawler.content.items import COPPER_A_SILVER
from crawler.core.phrase import Phrase, Word, listed, say
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.tables import ABILITIES, Tables


def _figures(ctx: Context, tables: Tables, who: Creature) -> dict[str, Word]:
    """What one member got, keyed by the name of the `make` rule that gave it."""
    scores = [sheets.score(who, ability) for ability in ABILITIES]
    return {
        "abilities": listed(map(str, scores)),
        "modifiers": listed(f"{sheets.modifier(tables, who, ability):+d}" for ability in ABILITIES),
        "reroll": f"{sum(sheets.score_modifier(tables, score) for score in scores):+d}",
        "hit-points": who.max_hp,
        "attack-bonus": f"{sheets.attack_bonus(ctx.rules, tables, who):+d}",
        "alignment": sheets.character(who).alignment,
        "money": who.savings // COPPER_A_SILVER,
    }


def log_party(ctx: Context, tables: Tables) -> None:
    """Logs each member's class, then each spellbook, then one line for each rule with everyone's figure."""
    for who in ctx.state.party:
        own_class = sheets.class_of(tables, who)
        ctx.emit(
            "muster.class",
            rule=own_class.rule,
            tone="quiet",
            who=who.name,
            name=own_class.name,
            level=who.level,
        )

    for who in ctx.state.party:
        if book := sheets.character(who).book:
            spells = listed(ctx.things.spells[name].name for name in book)
            ctx.emit("muster.book", rule="magic.first-spells", tone="quiet", who=who.name, spells=spells)

    figures_by_rule: dict[str, list[Phrase]] = {}
    for who in ctx.state.party:
        for rule, figure in _figures(ctx, tables, who).items():
            figures_by_rule.setdefault(rule, []).append(
                say("sheet.member_figure", who=who.name, figure=figure)
            )
    abilities = listed(say(f"term.{ability}") for ability in ABILITIES)
    for rule, figures in figures_by_rule.items():
        ctx.emit(
            f"muster.{rule}", rule=f"make.{rule}", tone="quiet", figures=listed(figures), abilities=abilities
        )
