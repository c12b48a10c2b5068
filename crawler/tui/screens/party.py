"""The party: sheets, marching order, who maps and how each reacts."""

from functools import partial

from rich.console import RenderableType

from crawler.engine import knowledge
from crawler.engine.actions.marching import policy_of
from crawler.engine.state import Creature
from crawler.text.catalogue import clean, t, words
from crawler.text.sheets import sheet_blocks
from crawler.tui.screens.actions import option_entries
from crawler.tui.screens.base import Entry, Menu, plain
from crawler.tui.screens.overlay import Overlay
from crawler.tui.screens.sheet import sheet


class PartyScreen(Overlay):
    hint = "party"

    def entries(self) -> list[Entry]:
        ctx = self.session.ctx
        mapper = knowledge.mapper(ctx)

        def tag(who: Creature) -> str:
            role = t("status.dead") if who.death else t("party.mapper") if mapper and mapper[0] is who else ""
            return f"{role} {words(ctx.rules.title(who))}"

        return [
            Entry(plain(f"{n} {clean(who.name)}"), plain(tag(who), "quiet"), partial(self._offer, who), who)
            for n, who in enumerate(ctx.state.party, 1)
        ]

    def detail(self, entry: Entry) -> RenderableType:
        ctx, who = self.session.ctx, entry.value
        reactions = ctx.rules.tables.reactions.items()
        policies = [(reaction.name, t(f"policy.{policy_of(ctx, who, name)}")) for name, reaction in reactions]
        return sheet(
            self.look, [*sheet_blocks(ctx.rules, who, ctx.state.clock), (t("party.reactions"), policies)]
        )

    def _offer(self, who: Creature) -> None:
        forms = [option for option in self.session.options(["order"]) if option.command["who"] == who.id]
        forms.sort(key=lambda option: option.command["do"] == "order")
        if forms:
            self.app.push_screen(Menu(clean(who.name), option_entries(forms, self.act)))

    def pressed(self, key: str) -> bool:
        if key not in ("+", "=", "-") or not self.current:
            return super().pressed(key)
        who = self.current.value
        index = self.session.ctx.state.party.index(who) + (1 if key == "-" else -1)
        self.act({"do": "order", "who": who.id, "rank": index + 1}, index)
        return True
