"""The letters are as large as they can be with the whole game in view, whatever happens to the window."""

from tests.support.browser import ON_ITS_SIDE, PHONE, UPRIGHT, Tab


def assert_fitted(tab):
    columns, rows = tab.grid
    box, window = tab.box, tab.page.viewport_size
    room = tab.page.locator("#terminal").bounding_box()
    assert columns >= 80 and rows >= 24
    assert box["x"] >= 0 and box["x"] + box["width"] <= window["width"]
    assert box["y"] >= 0 and box["y"] + box["height"] <= window["height"]
    # The game has drawn itself again: its footer is on the last row, and its clock at the right edge.
    tab.until(lambda: "actions" in tab.lines[-1] and len(tab.lines[0].rstrip()) >= columns - 2)
    drawn = tab.ask("terminal.element.querySelector('canvas').width / devicePixelRatio")
    assert abs(drawn - box["width"]) <= 1

    font = tab.font
    tab.ask(f"terminal.options.fontSize = {font + 0.25}")
    larger = tab.box
    tab.ask(f"terminal.options.fontSize = {font}")
    assert (
        larger["width"] / columns * 80 > room["width"] - 1
        or larger["height"] / rows * 24 > room["height"] - 1
    )


def test_a_window_can_shrink_and_grow_and_keeps_its_choice_of_smaller_text(visitor, cellar):
    tab = Tab(visitor(), cellar)
    tab.see("Turn 1")
    for width, height in [(1280, 800), (500, 320), (700, 900), (1920, 1080)]:
        tab.resize({"width": width, "height": height})
        assert_fitted(tab)

    tab.button("Smaller text").click()
    columns, rows = tab.grid
    assert columns >= 120 and rows >= 40
    tab.press("Escape", "Paused")
    tab.page.reload()
    tab.see("Continue")
    assert tab.grid == (columns, rows)


def test_a_phone_can_be_turned_either_way(visitor, cellar):
    tab = Tab(visitor(PHONE), cellar)
    tab.see("Turn 1")
    assert_fitted(tab)
    upright = tab.font
    assert upright >= 8 and tab.box["height"] > UPRIGHT["height"] * 0.7

    tab.resize(ON_ITS_SIDE)
    assert_fitted(tab)
    assert tab.font > upright

    tab.resize(UPRIGHT)
    assert_fitted(tab)
    assert tab.font == upright
