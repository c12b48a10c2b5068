"""What is asked before one of an adventure's choices is taken: who pays, and whether it is really meant."""

from collections.abc import Callable
from functools import partial

from textual.app import App

from crawler.engine.game import Option
from crawler.frontend import choices
from crawler.session.session import Session
from crawler.text.catalogue import sentence, t
from crawler.tui.play.command_menus import Send, with_letters
from crawler.tui.widgets.dialogs import Menu
from crawler.tui.widgets.list_screen import Entry, styled


class Confirmation(Menu):
    """Its headings are the price, and it opens on the row that declines."""

    wraps_rows = True

    def takes_two_clicks(self, entry: Entry) -> bool:
        """It opens under a mouse that has just clicked on something else."""
        return entry.is_final


def ask(app: App[None], session: Session, option: Option, send: Send, decline: Callable[[], object]) -> None:
    """`send` must carry the command out with no more asking."""
    payers = choices.by_payer(session, option)
    if not payers:
        _confirm(app, option, send, decline)
        return
    entries = [
        Entry(
            styled(about),
            action=partial(_confirm, app, theirs, send, decline),
            detail=[
                styled(sentence(option.quote.label), "prose"),
                styled(" ".join(choices.price_lines(theirs))),
            ],
        )
        for about, theirs in payers
    ]
    not_yet = Entry(styled(t("price.not_yet")), action=decline)
    app.push_screen(Menu(choices.payer_question(option), [*with_letters(entries), not_yet]))


def _confirm(app: App[None], option: Option, send: Send, decline: Callable[[], object]) -> None:
    if not option.quote.lasting_price:
        send(option.command)
        return
    label = sentence(option.quote.label)
    whole_label = [styled(label, "prose")]
    price = [Entry(styled(line, "warning")) for line in choices.price_lines(option)]
    not_yet = Entry(styled(t("price.not_yet")), action=decline, key="n", detail=whole_label)
    go_ahead = Entry(
        styled(t("price.go_ahead", label=label)),
        action=partial(send, option.command),
        key="y",
        detail=whole_label,
        is_final=True,
    )
    app.push_screen(Confirmation(t("price.cannot_be_undone"), [*price, not_yet, go_ahead]))
