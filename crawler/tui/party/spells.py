"""Choosing a spell to cast, and the spells to prepare."""

from functools import partial
from itertools import groupby

from textual.app import App, ComposeResult

from crawler.content.spells import SpellKind
from crawler.core.dice import figure_at, worked_out
from crawler.core.geometry import CELL_FEET
from crawler.core.phrase import listed
from crawler.engine.game import Rejected
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import Repertoire
from crawler.session.session import Session
from crawler.text.catalogue import clean, sentence, t
from crawler.tui.input import keymap
from crawler.tui.input.mouse import Tabs
from crawler.tui.play.command_menus import AimAt, Send, by_topic
from crawler.tui.play.command_screen import CommandScreen
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.dialogs import Menu
from crawler.tui.widgets.list_screen import Entry, styled

CASTING = ("cast", "free_hands", "invoke", "drink", "prepare")


def casting_menu(app: App[None], session: Session, send: Send, aim: AimAt | None) -> Menu | None:
    """All the magic at hand. A prepared spell that cannot be cast now is listed too, with the reason."""
    ctx, options = session.ctx, [option for verb in CASTING for option in session.options(verbs=[verb])]
    entries = by_topic(app, options, send, aim)
    for who in [ctx.actor] if ctx.state.fight else ctx.walkers:
        offered = {
            o.command.get("name")
            for o in options
            if o.command["do"] == "cast" and o.command.get("who", who.id) == who.id
        }
        for name in [name for name in dict.fromkeys(who.spells) if name not in offered]:
            reply, spell = (
                session.consider({"do": "cast", "name": name, "who": who.id}),
                ctx.things.spells[name],
            )
            why = (
                sentence(reply.phrase)
                if isinstance(reply, Rejected) and reply.code != "not_now"
                else keymap.text_with_keys("hud.not_now")
            )
            about = [styled(why, "warning"), styled(clean(worked_out(spell.text, who.level)), "quiet")]
            label = (
                clean(spell.name) if ctx.state.fight else t("option.power_by", who=who.name, what=spell.name)
            )
            entries.append(
                Entry(
                    styled(label, "faint"), styled(t("spellbook.not_now"), "faint"), value=name, detail=about
                )
            )
    return Menu(t("spellbook.cast"), entries) if entries else None


class SpellbookScreen(CommandScreen):
    hint = "spellbook"
    tab = 0

    def _casters(self) -> list[tuple[Creature, Repertoire]]:
        ctx = self.session.ctx
        return [
            (who, known)
            for who in ctx.state.party
            if not who.death and (known := ctx.rules.repertoire(ctx, who))
        ]

    def above(self) -> ComposeResult:
        yield Tabs(self._turn_to)

    def entries(self) -> list[Entry]:
        if not (casters := self._casters()):
            return [Entry(styled(t("spellbook.nobody"), "quiet"))]
        spells, (who, known) = self.session.ctx.things.spells, casters[self.tab % len(casters)]
        now = t("spellbook.now", spells=listed(spells[name].name for name in who.spells) or t("sheet.none"))
        self.query_one(Tabs).show(
            [one.name for one, _ in casters], self.tab % len(casters), styled(now, "quiet")
        )
        entries = []
        for level, names in groupby(known.known, key=lambda name: spells[name].level):
            if level > len(known.slots) and "cleric" in self.session.ctx.rules.schools(who):
                break
            chosen = sum(spells[name].level == level for name in known.planned)
            slots = known.slots[level - 1] if level <= len(known.slots) else 0
            entries.append(
                Entry(
                    styled(
                        t(
                            "spellbook.slots" if slots else "spellbook.beyond",
                            level=level,
                            n=chosen,
                            of=slots,
                        ),
                        "bold title",
                    )
                )
            )
            for name in names:
                copies = known.planned.count(name)
                mark = styled(t("spellbook.chosen", n=copies) * bool(copies), "bold good")
                label = styled(f" {clean(spells[name].name)}", "good" if copies else "plain")
                entries.append(
                    Entry(label, mark, partial(self._change, name, 1), name, detail=_about(spells[name], who))
                )
        return entries

    def _change(self, name: str, by: int) -> None:
        """With its level full, a new spell takes the place of the one chosen longest ago."""
        spells, casters = self.session.ctx.things.spells, self._casters()
        who, known = casters[self.tab % len(casters)]
        plan, level = list(known.planned), spells[name].level
        rivals = [other for other in plan if spells[other].level == level]
        if by < 0:
            plan = plan if name not in plan else [*plan[: plan.index(name)], *plan[plan.index(name) + 1 :]]
        else:
            if level <= len(known.slots) and len(rivals) >= known.slots[level - 1]:
                plan.remove(next((other for other in rivals if other != name), name))
            plan.append(name)
        self.act({"do": "plan", "who": who.id, "spells": plan})

    def _turn_to(self, tab: int) -> None:
        self.tab = tab
        self.reload(0)

    def pressed(self, key: str) -> bool:
        if (by := keymap.more_or_less(key)) and self.current:
            self._change(self.current.value, by)
        elif by := keymap.sideways(key):
            self._turn_to(self.tab + by)
        elif key == keymap.menu_key("prepare"):
            self.act({"do": "prepare"})
        else:
            return super().pressed(key)
        return True


def _about(spell: SpellKind, who: Creature) -> list[Line]:
    reach = figure_at(spell.feet, who.level)
    facts = [t("spellbook.range", feet=reach)] * (reach > CELL_FEET) + [
        t("spellbook.area", feet=spell.radius)
    ] * bool(spell.radius)
    title = styled(t("spellbook.about", name=spell.name, level=spell.level), "bold title")
    return [
        title,
        styled(clean(worked_out(spell.text, who.level)), "prose"),
        [],
        *(styled(fact, "quiet") for fact in facts),
    ]
