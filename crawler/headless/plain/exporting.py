"""`journal` and `export`: reading out or writing what can be taken away from a game."""

from functools import partial

from crawler.documents import document
from crawler.documents.exports import Export
from crawler.frontend import exports
from crawler.frontend.exports import ReadyExport
from crawler.headless.plain.console import Console, ListItem
from crawler.headless.plain.game import PlainGame
from crawler.text.catalogue import t

FORMATS = ("html", "md")


def read_journal(game: PlainGame) -> None:
    lines = []
    for block in exports.expedition_journal(game.session).blocks:
        if isinstance(block, document.ItemList):
            lines += [item.text for item in block.items]
        elif isinstance(block, document.Heading | document.Paragraph):
            lines.append(block.text)
    game.console.say_in_pages(lines)


def export(game: PlainGame, text: str) -> None:
    """Such as `transcript html`. It asks for whatever the words leave open."""
    console = game.console
    kind_word, _, format_word = text.partition(" ")

    def write_document(kind: str, suffix: str) -> None:
        stages = exports.document_export(game.live, kind, f".{suffix}")
        _write_or_ask(console, console.wait_for(t("long_task.exporting"), stages))

    def choose_format(kind: str) -> None:
        formats = [
            ListItem(f"{t(f'takeaway.{suffix}')}, .{suffix}", partial(write_document, kind, suffix))
            for suffix in FORMATS
        ]
        console.pick_or_offer(format_word, t("plain.book.format"), formats)

    kinds = [ListItem(t(f"takeaway.{kind}"), partial(choose_format, kind)) for kind in exports.KINDS]
    kinds.append(ListItem(t("plain.book.map"), lambda: _write_or_ask(console, exports.map_export(game.live))))
    console.pick_or_offer(kind_word, t("plain.book.export"), kinds)


def _write_or_ask(console: Console, ready: ReadyExport) -> None:
    """Asks first if a file is in the way, and then says where it went."""

    def write(file: Export) -> None:
        console.back_to_main_list()
        file.write_among_saves()
        console.say_verbatim(t("takeaway.written", path=str(file.path.absolute())))
        console.say(ready.warning)

    def cancel() -> None:
        console.back_to_main_list()
        console.say(t("takeaway.cancel_text"))

    if not ready.file.is_blocked():
        write(ready.file)
        return
    answers = [
        ListItem(t("takeaway.keep_both"), lambda: write(ready.file.under_spare_name())),
        ListItem(t("takeaway.replace"), partial(write, ready.file)),
        ListItem(t("takeaway.cancel"), cancel),
    ]
    console.offer(t("takeaway.in_the_way_text", name=ready.file.path.name), answers)
