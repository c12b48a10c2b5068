"""Between expeditions, and after the last one."""

from functools import partial

from rich.console import RenderableType

from crawler.core.clock import span
from crawler.core.phrase import listed
from crawler.engine.context import Context
from crawler.engine.draft import money
from crawler.engine.game import Request
from crawler.engine.state import Tally
from crawler.text import workings
from crawler.text.catalogue import clean, sentence, t, templates
from crawler.tui import keymap, spans
from crawler.tui.look import Look
from crawler.tui.screens.actions import by_verb
from crawler.tui.screens.base import Entry, Menu, plain
from crawler.tui.screens.overlay import Overlay
from crawler.tui.spans import Line

BAR = 20


def _tally(look: Look, tally: Tally) -> list[Line]:
    lines = [plain(t("home.tally", time=span(tally.seconds)), "bold title")]
    for label, xp, style in (("treasure", tally.treasure, "title"), ("foes", tally.foes, "danger")):
        gauge = spans.bar(look, xp, max(tally.treasure, tally.foes), BAR, style)
        lines.append([(f"{t(f'home.{label}'):<9}", "quiet"), *gauge, (f" {t('home.xp', n=xp)}", "plain")])
    lines.append([])
    for row in tally.rows:
        score = t("home.gained" if row.gained else "home.row", xp=row.xp, level=row.level)
        lines.append(
            [(spans.fit(look, clean(row.name), 13), "plain"), (score, "bold good" if row.gained else "quiet")]
        )
    return lines + [plain(t("home.lost", who=listed(tally.lost)), "danger")] * bool(tally.lost)


class HomeScreen(Overlay):
    hint = "home"

    def entries(self) -> list[Entry]:
        # What a rule set adds can be a long list, and should not bury the way back down.
        options = sorted(
            self.session.options(), key=lambda option: f"group.{option.command['do']}" in templates()
        )
        return by_verb(self.app, options, self._confirm)

    def _confirm(self, request: Request) -> None:
        if request["do"] != "retire":
            self.act(request)
            return
        answers = [
            Entry(plain(t("home.stay")), [], lambda: None),
            Entry(plain(t("option.retire")), [], partial(self.act, request)),
        ]
        self.app.push_screen(Menu(t("home.sure"), answers))

    def detail(self, entry: Entry) -> RenderableType:
        state = self.session.ctx.state
        lines = _tally(self.look, state.tally) if state.tally else []
        lines += [
            [],
            plain(f"{workings.time_of_day(state.clock)}. {t('home.bank', money=money(state.bank))}"),
        ]
        news = self.session.shown(self.session.log)[-self.table.fresh :] if self.table.fresh else []
        lines += [
            plain(sentence(event.phrase), event.tone)
            for event in news
            if event.phrase.key != "event.home.tally"
        ][-4:]
        label = [plain(entry.label[0][0], "bold plain")] if entry.value else []
        return spans.rich(self.look, *lines, *label, *entry.detail)

    def pressed(self, key: str) -> bool:
        for name in ("pack", "party", "log", "rulebook", "save", "help", "pause"):
            if key in keymap.keys_for(name):
                self.table.open(name)
                return True
        return super().pressed(key)

    def on_screen_resume(self) -> None:
        self.reload()


def epitaphs(ctx: Context) -> list[Line]:
    lines = []
    for who in (*ctx.state.fallen, *ctx.state.party):
        title = ctx.rules.title(who)
        if not (death := who.death):
            lines.append(plain(t("ending.survivor", name=who.name, title=title, xp=who.xp), "good"))
            continue
        time = workings.time_of_day(death.clock)
        lines.append(plain(t("ending.death", name=who.name, title=title, cause=death.cause, time=time)))
        if death.clue:
            lines.append(plain(f"  {t('ending.clue', text=death.clue)}", "warning"))
    return lines
