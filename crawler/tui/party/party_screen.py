"""The party: sheets, marching order, who maps and how each reacts."""

from functools import partial
from typing import get_args

from rich.console import RenderableType

from crawler.documents.sheets import sheet_blocks
from crawler.engine.combat.reactions import chosen_policy
from crawler.engine.game import Request
from crawler.engine.map import mapping
from crawler.engine.model.creature import Creature, Policy
from crawler.engine.view import title_of
from crawler.text.catalogue import clean, t, words
from crawler.tui.input import keymap
from crawler.tui.party.sheet import sheet
from crawler.tui.play.command_menus import lettered
from crawler.tui.play.command_screen import CommandScreen
from crawler.tui.widgets.dialogs import Menu
from crawler.tui.widgets.list_screen import Entry, ListScreen, styled

POLICIES = get_args(Policy)


class PartyScreen(CommandScreen):
    hint = "party"

    def entries(self) -> list[Entry]:
        ctx = self.session.ctx
        mapper = mapping.mapper(ctx)

        def tag(who: Creature) -> str:
            role = t("status.dead") if who.death else t("party.mapper") if mapper and mapper[0] is who else ""
            return f"{role} {words(title_of(ctx, who))}"

        return [
            Entry(styled(f"{n} {clean(who.name)}"), styled(tag(who), "quiet"), partial(self._offer, who), who)
            for n, who in enumerate(ctx.state.party, 1)
        ]

    def detail(self, entry: Entry) -> RenderableType:
        ctx, who = self.session.ctx, entry.value
        reactions = ctx.rules.tables.reactions.items()
        policies = [
            (reaction.name, t(f"policy.{chosen_policy(ctx, who, name)}")) for name, reaction in reactions
        ]
        return sheet(
            self.look, [*sheet_blocks(ctx.rules, who, ctx.state.clock), (t("party.reactions"), policies)]
        )

    def takes_two_clicks(self, entry: Entry) -> bool:
        return entry is not self.current

    def _offer(self, who: Creature) -> None:
        if not who.death:
            self.app.push_screen(MemberMenu(self, who))

    def pressed(self, key: str) -> bool:
        if not (by := keymap.more_or_less(key)) or not self.current:
            return super().pressed(key)
        who = self.current.value
        index = self.session.ctx.state.party.index(who) - by
        self.act({"do": "order", "who": who.id, "rank": index + 1}, index)
        return True


class MemberMenu(Menu):
    """Stays open while reactions are changed: each pick moves one on to its next policy."""

    def __init__(self, party: PartyScreen, who: Creature) -> None:
        super().__init__(clean(who.name))
        self.party, self.who = party, who

    def entries(self) -> list[Entry]:
        ctx, who = self.party.session.ctx, self.who
        jobs = [o for o in self.party.session.options(verbs=["mapper", "send"]) if o.command["who"] == who.id]
        entries = [*lettered(jobs, self._leave_with), Entry(styled(t("party.reactions"), "title"))]
        for name, reaction in ctx.rules.tables.reactions.items():
            policy = chosen_policy(ctx, who, name)
            following = POLICIES[(POLICIES.index(policy) + 1) % len(POLICIES)]
            change = {"do": "policy", "who": who.id, "reaction": name, "policy": following}
            about = [styled(t(f"party.{policy}"), "prose")]
            entries.append(
                Entry(
                    styled(reaction.name),
                    styled(t(f"policy.{policy}"), "magic"),
                    partial(self._stay_with, change),
                    detail=about,
                )
            )
        return entries

    def choose(self, entry: Entry) -> None:
        ListScreen.choose(self, entry)

    def _leave_with(self, request: Request) -> None:
        self.close()
        self.party.act(request)

    def _stay_with(self, request: Request) -> None:
        self.party.act(request)
        self.reload()
