"""The roll call that opens the log: what each rule of character creation gave each member."""

from crawler.content.things import COPPER_A_SILVER
from crawler.core.phrase import Phrase, Word, listed, say
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.tables import ABILITIES, Tables


def _figures(tables: Tables, who: Creature) -> dict[str, Word]:
    """By the name of the `make` rule that each comes from."""
    scores = [sheets.score(who, ability) for ability in ABILITIES]
    return {
        "abilities": listed(map(str, scores)),
        "modifiers": listed(f"{sheets.modifier(tables, who, ability):+d}" for ability in ABILITIES),
        "reroll": f"{sum(sheets.score_modifier(tables, score) for score in scores):+d}",
        "hit-points": who.max_hp,
        "attack-bonus": f"{sheets.attack_bonus(tables, who):+d}",
        "alignment": sheets.character(who).alignment,
        "money": who.savings // COPPER_A_SILVER,
    }


def call_roll(ctx: Context, tables: Tables) -> None:
    abilities = listed(say(f"term.{ability}") for ability in ABILITIES)
    answers: dict[str, list[Phrase]] = {}
    for who in ctx.state.party:
        calling = sheets.class_of(tables, who)
        ctx.emit("muster.class", calling.rule, tone="quiet", who=who.name, name=calling.name, level=who.level)
        for rule, figure in _figures(tables, who).items():
            answers.setdefault(rule, []).append(say("sheet.member_figure", who=who.name, figure=figure))
    for who in [who for who in ctx.state.party if sheets.character(who).book]:
        spells = listed(ctx.things.spells[name].name for name in sheets.character(who).book)
        ctx.emit("muster.book", "magic.first-spells", tone="quiet", who=who.name, spells=spells)
    for rule, figures in answers.items():
        ctx.emit(f"muster.{rule}", f"make.{rule}", tone="quiet", figures=listed(figures), abilities=abilities)
