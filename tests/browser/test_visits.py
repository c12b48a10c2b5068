"""Coming, going and coming back."""

from crawler.serving.visitor_saves import MOST_BYTES
from crawler.session import restoring
from tests.support.browser import Tab, quick_start, serving


def test_a_reload_and_a_second_tab_find_the_game_and_a_full_server_says_so(visitor, tmp_path):
    with serving(tmp_path, *quick_start(tmp_path), "--games", "1") as url:
        ann = visitor()
        first = Tab(ann, url)
        first.see("Turn 1")
        first.press("s", "Turn 2")
        first.page.reload()
        first.see("Continue")
        first.press("c", "Turn 2")

        latecomer = Tab(visitor(), url)
        assert latecomer.reply.status == 503
        assert "Every seat" in latecomer.closing_words()

        second = Tab(ann, url)
        assert "another tab" in first.closing_words()
        second.see("Continue")
        second.page.close()

        first.page.get_by_role("link", name="Take a seat").click()
        first.page.wait_for_load_state()
        first.see("Continue")
    assert "server has been stopped" in first.closing_words()


def test_a_long_paste_fills_a_box_and_plays_no_move(visitor, cellar):
    context = visitor()
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab = Tab(context, cellar)
    tab.see("Turn 1")
    tab.page.evaluate(r"navigator.clipboard.writeText('Long \x1b[201~' + 's'.repeat(2_000_000))")
    tab.page.keyboard.press("Control+v")
    tab.page.keyboard.insert_text("s" * 100_000)
    tab.press("S", "Save as")
    tab.page.keyboard.press("Control+v")
    tab.see("sssss")
    tab.press("Enter", "Saved as")
    tab.page.keyboard.press("Escape")
    tab.until(lambda: "Saved as" not in tab.text)
    assert "Turn 1 " in tab.lines[0]


def test_a_visitor_has_colour_and_is_sent_to_no_file(visitor, cellar):
    tab = Tab(visitor(), cellar)
    tab.see("Turn 1")
    title = "terminal.buffer.active.getLine(0).getCell(2)"
    assert tab.ask(f"{title}.isFgRGB()")
    assert len(set(tab.ask(f"{title}.getFgColor()").to_bytes(3))) > 1

    tab.press("Escape", "Paused")
    tab.page.mouse.click(*tab.point_at("Settings"))
    tab.see("Theme")
    tab.press("End", "In a browser")
    assert ".toml" not in tab.text


def test_a_save_is_taken_away_and_brought_back_without_the_cookie(visitor, cellar, tmp_path):
    context = visitor()
    tab = Tab(context, cellar)
    tab.see("Turn 1")
    tab.press("s", "Turn 2")
    tab.page.locator("#bar").get_by_text("Saves").click()
    with tab.page.expect_download() as download:
        tab.page.get_by_role("link", name="autosave-1").click()
    save = tmp_path / download.value.suggested_filename
    download.value.save_as(save)
    assert len(restoring.load(save).commands) == 1

    context.clear_cookies()
    tab.page.reload()
    tab.see("Turn 1")
    (tmp_path / "list.toml").write_text("<b>milk</b> and rope", "utf-8")
    (tmp_path / "huge.toml").write_bytes(bytes(MOST_BYTES + 1))
    tab.page.locator("#bar").get_by_text("Saves").click()
    with tab.page.expect_file_chooser() as chooser:
        tab.button("Bring a save back").click()
    chooser.value.set_files([tmp_path / "list.toml", tmp_path / "huge.toml", save])
    tab.page.get_by_role("link", name="returned autosave-1").wait_for()
    assert tab.page.locator("#outcomes li").all_inner_texts() == [
        "list.toml: It was not taken: this is not a saved game",
        "huge.toml: This is too large. A save that you bring may be up to 16 MB.",
        "autosave-1.toml: It is among your saves as returned autosave-1.",
    ]

    with tab.page.expect_navigation():
        tab.button("Back to the game").click()
    tab.see("Continue")
    tab.press("c", "Turn 2")
