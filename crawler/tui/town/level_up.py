"""Gaining a level: what it brought to each member in turn, and what they have to choose."""

from functools import partial

from msgspec.structs import replace
from rich.console import RenderableType

from crawler.frontend import level_up
from crawler.frontend.level_up import LevelUp
from crawler.text import formatting
from crawler.text.catalogue import sentence, t
from crawler.tui.play.game_on_screen import GameOnScreen
from crawler.tui.theme import spans
from crawler.tui.town.town_screen import TownScreen
from crawler.tui.widgets.list_screen import Entry, styled


class LevelUpScreen(TownScreen):
    def __init__(self, game: GameOnScreen) -> None:
        super().__init__(game, t("level_up.title"))
        # The order is fixed as the screen opens, since someone who has chosen drops out of the list.
        self._members = level_up.level_ups(game.session)
        self._page = 0

    @property
    def member(self) -> LevelUp:
        """As they stand now."""
        at_first = self._members[self._page]
        now = (each for each in level_up.level_ups(self.session) if each.who == at_first.who)
        return next(
            now, LevelUp(at_first.who, at_first.name, at_first.heading, is_new=False, gains=[], to_choose=[])
        )

    def entries(self) -> list[Entry]:
        member = self.member
        self.heading = t("level_up.page", name=member.name, n=self._page + 1, of=len(self._members))
        entries = []
        for option in level_up.choices(self.session, member.who):
            quote = option.quote
            about = [styled(sentence(line), "prose") for line in quote.detail if line]
            # The days are in the label.
            price = formatting.price(replace(quote, seconds=0))
            label = styled(level_up.label_of(option))
            entries.append(
                Entry(
                    label,
                    styled(price, "quiet"),
                    partial(self.act, option.command),
                    value=option,
                    detail=about,
                )
            )
        following = self._members[self._page + 1 :]
        onward = t("level_up.next", name=following[0].name) if following else t("level_up.done")
        about = [styled(t("level_up.later"), "quiet")] if entries else []
        # It comes first, so that Enter alone never spends a point.
        return [Entry(styled(onward, "title"), [], self._go_on, detail=about), *entries]

    def detail(self, entry: Entry) -> RenderableType:
        member = self.member
        to_choose = [styled(line, "warning") for line in member.to_choose]
        return spans.rich(
            self.look,
            styled(member.heading, "bold good"),
            *(styled(gain) for gain in member.gains),
            [],
            *(to_choose or [styled(t("level_up.nothing"), "quiet")]),
            [],
            *entry.detail,
        )

    def _go_on(self) -> None:
        if self._page + 1 == len(self._members):
            self.close()
        else:
            self._page += 1
            self.reload(0)
