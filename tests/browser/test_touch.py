"""A phone, with no keys of its own."""

from tests.support.browser import ON_ITS_SIDE, PHONE, Tab, serving

SIDEWAYS_PHONE = PHONE | {"viewport": ON_ITS_SIDE}


def test_the_keyboard_rises_only_for_text_and_a_swipe_scrolls(visitor, cellar):
    tab = Tab(visitor(SIDEWAYS_PHONE), cellar)
    tab.tap("Esc pause")
    tab.see("Paused")
    assert not tab.keyboard_is_up

    tab.tap("Save ")
    tab.until(lambda: tab.keyboard_is_up)
    tab.page.keyboard.type("Thumb")
    tab.see("Thumb")
    tab.button("Enter").tap()
    tab.see("Saved as")
    tab.until(lambda: not tab.keyboard_is_up)
    tab.button("Esc").tap()
    tab.until(lambda: "Saved as" not in tab.text)

    tab.button("Keyboard").tap()
    assert tab.keyboard_is_up
    tab.press("R", "Search:")
    tab.button("Keyboard").tap()
    assert not tab.keyboard_is_up

    def listed():
        return [line[:24] for line in tab.lines[4:18]]

    box = tab.box
    middle = (box["x"] + 40, box["y"] + box["height"] / 2)
    top = listed()
    tab.swipe(middle, -box["height"] * 4.5 / 24)
    tab.until(lambda: listed()[:-4] == top[4:])
    tab.swipe(middle, box["height"] * 4.5 / 24)
    tab.until(lambda: listed() == top)


def test_the_coach_s_steps_can_be_tapped(visitor, tmp_path):
    with serving(tmp_path, "--demo") as url:
        tab = Tab(visitor(PHONE), url)
        tab.tap("Go on")
        tab.tap("Press Shift+T")
        tab.see("Step 1 done")
        tab.tap("Go on")
        tab.tap("Step 2 of")
        tab.tap("A stuck door")
        tab.see("Step 3 of")
        assert not tab.keyboard_is_up
