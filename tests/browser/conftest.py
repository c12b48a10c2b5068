"""These tests need Playwright and Chromium, and fail without them. They run only if their folder is named."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import DESKTOP, quick_start, serving

ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@pytest.fixture(scope="session")
def chromium():
    program = shutil.which("chromium")
    assert program, "the browser tests need a program called chromium on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[ONLY_LOOPBACK, "--disable-gpu"])


@pytest.fixture
def visitor(chromium):
    """Makes a browser with cookies of its own. An error in a page's script fails the test."""
    contexts = []
    errors = []

    def arrive(device=DESKTOP):
        contexts.append(chromium.new_context(**device))
        contexts[-1].on("weberror", lambda fault: errors.append(fault.error))
        return contexts[-1]

    yield arrive
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture(scope="session")
def cellar(tmp_path_factory):
    """A server whose visitors start in a short passage. Its host wants no colour in their own terminal."""
    folder = tmp_path_factory.mktemp("cellar")
    with serving(folder, *quick_start(folder), NO_COLOR="1") as url:
        yield url
