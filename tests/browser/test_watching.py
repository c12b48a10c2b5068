"""The players' screen in a browser, beside a game that is played on the server's machine."""

from tests.support.browser import Tab, quick_start, serving
from tests.support.watching import Host, cellar, meddling


def test_two_tabs_follow_a_game_and_a_third_is_told_the_limit(visitor, tmp_path):
    with serving(tmp_path, "--watch", "--watchers", "2") as url:
        players = visitor()
        first = Tab(players, url)
        first.see("No game has begun")
        host = Host(cellar(), tmp_path)
        second = Tab(players, url)
        for tab in (first, second):
            tab.see("Turn 1")
        assert "room for 2" in Tab(visitor(), url).closing_words()

        first.page.keyboard.press("s")
        first.press("c", "Up Down member")
        first.press("Escape", "Watching")
        list(meddling(host))
        host.do("search")
        for tab in (first, second):
            tab.until(lambda tab=tab: "Turn 1 " not in tab.text)
            assert not any(word in tab.text for word in ("Referee", "assisted", "orc "))
        host.rewind(1)
        second.see("taken that back")
        assert "Turn 1 " in second.text

        assert not first.page.locator(".show-saves:visible").count()
        assert first.page.request.get(f"{url}saves").status == 404
        second.page.keyboard.press("q")
        assert "stopped watching" in second.closing_words()
        Tab(visitor(), url).see("Watching")


def test_a_visitor_sees_only_their_own_records(visitor, tmp_path):
    def open_the_hall(tab, words):
        tab.press("Escape", "title")
        tab.press("t", "Hall of records")
        tab.press("h", words)

    with serving(tmp_path, *quick_start(tmp_path)) as url:
        context = visitor()
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        ann = Tab(context, url)
        ann.see("Turn 1")
        ann.press("s", "Turn 2")
        open_the_hall(ann, "lines for a friend")
        ann.see("Unassisted")
        ann.press("Enter", "For a friend")
        ann.until(lambda: "To try Cellar" in ann.page.evaluate("navigator.clipboard.readText()"))
        bo = Tab(visitor(), url)
        bo.see("Turn 1")
        open_the_hall(bo, "stands empty")
    assert not (tmp_path / "records.toml").exists()
