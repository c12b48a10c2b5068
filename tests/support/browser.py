"""A real `crawler serve` on loopback, and a tab of Chromium that plays on it as a visitor would."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager

from tests.support.paths import ROOT

PATIENCE = 30
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
UPRIGHT = {"width": 390, "height": 750}
ON_ITS_SIDE = {"width": 844, "height": 340}
PHONE = {"viewport": UPRIGHT, "device_scale_factor": 3, "is_mobile": True, "has_touch": True}


def quick_start(folder):
    """The arguments that start each visitor in a short passage, where a search takes one turn."""
    (folder / "cellar.toml").write_text('title = "Cellar"\ngrid = "<........"\n', "utf-8")
    return "--quick", str(folder / "cellar.toml")


@contextmanager
def serving(folder, *arguments, **environment):
    """Gives the server's address."""
    command = [sys.executable, "-m", "crawler", "serve", "--port", "0", "--save-dir", str(folder), *arguments]
    environment = os.environ | {"CRAWLER_HOME": str(folder)} | environment
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=ROOT, env=environment) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.terminate()
            print(server.communicate(timeout=PATIENCE)[0])


class Tab:
    def __init__(self, context, url):
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.reply = self.page.goto(url)

    def ask(self, expression):
        """Works out some JavaScript, in which `terminal` is the page's own."""
        return self.page.evaluate(
            f"import('./web/play.js').then(({{ terminal }}) => terminal && ({expression}))"
        )

    @property
    def lines(self):
        line = "terminal.buffer.active.getLine(y).translateToString()"
        return self.ask(f"Array.from({{ length: terminal.rows }}, (_, y) => {line})") or []

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def grid(self):
        return tuple(self.ask("[terminal.cols, terminal.rows]"))

    @property
    def font(self):
        return self.ask("terminal.options.fontSize")

    @property
    def box(self):
        return self.page.locator(".xterm-screen").bounding_box()

    @property
    def keyboard_is_up(self):
        """A phone shows its keyboard for the box that has the focus, unless that box asks for none."""
        return self.page.evaluate("document.activeElement.matches('textarea:not([inputmode=none])')")

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.text
            self.page.wait_for_timeout(100)

    def see(self, words):
        self.until(lambda: words in self.text)

    def press(self, key, until):
        self.page.keyboard.press(key)
        self.see(until)

    def resize(self, size):
        """Returns once the page has had a frame in which to fit itself."""
        self.page.set_viewport_size(size)
        self.until(lambda: self.page.evaluate("innerWidth") == size["width"])
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def point_at(self, words):
        self.see(words)
        row, line = next((row, line) for row, line in enumerate(self.lines) if words in line)
        box = self.box
        columns, rows = self.grid
        column = line.index(words) + len(words) / 2
        return box["x"] + box["width"] * column / columns, box["y"] + box["height"] * (row + 0.5) / rows

    def tap(self, words):
        """Waits first, as a finger would: the game takes two quick clicks in one place for one."""
        self.see(words)
        self.page.wait_for_timeout(350)
        self.page.touchscreen.tap(*self.point_at(words))

    def swipe(self, start, pixels_down):
        x, y = start
        touch = self.page.context.new_cdp_session(self.page)
        touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
        for step in range(1, 6):
            point = {"x": x, "y": y + pixels_down * step / 5}
            touch.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [point]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).last

    def closing_words(self):
        self.page.locator("#closed").wait_for()
        return self.page.locator("#why").inner_text()
