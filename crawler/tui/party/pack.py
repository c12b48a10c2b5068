"""One member's hands, belt, pouch and pack, with what each change would do to the party's speed."""

from functools import partial
from math import ceil

from textual.app import ComposeResult

from crawler.core.clock import MINUTE
from crawler.documents.sheets import SLOTS
from crawler.engine.game import Option
from crawler.engine.items import contents, encumbrance, inventory
from crawler.engine.items.money import money
from crawler.engine.map import lighting
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.wilderness import animals
from crawler.text.catalogue import capital, clean, sentence, t, words
from crawler.tui.input import keymap
from crawler.tui.input.mouse import Tabs
from crawler.tui.play.command_menus import lettered
from crawler.tui.play.command_screen import CommandScreen
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.dialogs import Menu
from crawler.tui.widgets.list_screen import Entry, styled


class PackScreen(CommandScreen):
    hint = "pack"
    member_id = 0

    @property
    def member(self) -> Creature:
        ctx = self.session.ctx
        return next((who for who in ctx.company if who.id == self.member_id), ctx.actor)

    def above(self) -> ComposeResult:
        yield Tabs(self._turn_to)

    def entries(self) -> list[Entry]:
        ctx, who = self.session.ctx, self.member
        self.heading = clean(who.name)
        self._show_tabs()
        entries = []
        for slot in SLOTS:
            items, title = inventory.in_slot(who, slot), t(f"slot_title.{slot}")
            if slot == "hands":
                title = t(
                    "pack.slot",
                    name=title,
                    n=inventory.HANDS - inventory.free_hands(ctx.rules, who),
                    of=inventory.HANDS,
                )
            elif slot in ctx.tuning.slots:
                title = t("pack.slot", name=title, n=len(items), of=ctx.tuning.slots[slot])
            entries.append(Entry(styled(title, "bold title")))
            for item in items:
                lit = t("pack.lit", n=-(-lighting.seconds_in(ctx, item) // MINUTE)) if item.lit_until else ""
                name = styled(
                    f"  {words(inventory.name_of(ctx, item))}",
                    "good" if ctx.kind_of(item).treasure else "plain",
                )
                entries.append(
                    Entry(name, styled(lit, "title"), partial(self._offer, item), detail=self._facts(item))
                )
        if not ctx.on_a_map and (baggage := ctx.state.journey.baggage):
            entries.append(
                Entry(
                    styled(
                        t("pack.baggage", n=ceil(animals.laden(ctx)), of=animals.capacity(ctx)), "bold title"
                    )
                )
            )
            for item in baggage:
                fetch = partial(self.act, {"do": "fetch", "item": item.id, "who": who.id})
                entries.append(
                    Entry(
                        styled(f"  {words(inventory.name_of(ctx, item))}"),
                        [],
                        fetch,
                        detail=self._facts(item),
                    )
                )
        return entries

    def _show_tabs(self) -> None:
        ctx = self.session.ctx
        load = encumbrance.load_of(ctx, self.member)
        own = capital(t("pack.load", label=load.label, explore=load.explore, combat=load.combat))
        line = [(f"{own}. ", "plain"), (t("pack.party", speed=encumbrance.party_speed(ctx)), "quiet")]
        self.query_one(Tabs).show([who.name for who in ctx.company], ctx.company.index(self.member), line)

    def _facts(self, item: Item) -> list[Line]:
        ctx = self.session.ctx
        kind = ctx.kind_of(item)
        name = words(inventory.name_of(ctx, item)) if kind.relic else clean(kind.name)
        lines = [styled(capital(name), "bold title"), styled(clean(kind.text), "prose")]
        lines += [
            styled(sentence(fact))
            for fact in (*contents.facts(ctx.things, item), *ctx.rules.item_facts(kind))
        ]
        if kind.treasure:
            worth = t("pack.worth", price=money(kind.worth * item.count))
            lines.append(styled(f"{worth} {t('pack.unbanked') * item.loot}", "good"))
        return [line for line in lines if line[0][0]]

    def _offer(self, item: Item) -> None:
        verbs = ("use", "try", "invoke", "drink", "decipher", "stow", "give", "load", "drop", "store", "sell")
        forms = [
            option for option in self.session.options(verbs=verbs) if option.command.get("item") == item.id
        ]
        flames = (self.session.consider({"do": verb, "item": item.id}) for verb in ("light", "douse"))
        forms = [option for option in flames if isinstance(option, Option)] + forms
        if forms:
            title = capital(words(inventory.name_of(self.session.ctx, item)))
            self.app.push_screen(Menu(title, lettered(forms, self.act, inline=True)))
        else:
            self.complain(t("pack.in_fight" if self.session.ctx.state.fight else "pack.nothing"))

    def pressed(self, key: str) -> bool:
        if not (by := keymap.sideways(key)):
            return super().pressed(key)
        self._turn_to(self.session.ctx.company.index(self.member) + by)
        return True

    def _turn_to(self, tab: int) -> None:
        company = self.session.ctx.company
        self.member_id = company[tab % len(company)].id
        self.reload(0)
