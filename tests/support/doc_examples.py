"""The pages of the manual, and the adventures and packs that they give as examples."""

import re

from tests.support.paths import ROOT

DOCS = ROOT / "docs"
PAGES = {path.stem: path.read_text(encoding="utf-8") for path in sorted(DOCS.glob("*.md"))}
EXAMPLES = {
    f"{name}-{number}": example
    for name, page in PAGES.items()
    for number, example in enumerate(re.findall(r"```toml\n(.*?)```", page, re.DOTALL))
    if "[[beats]]" not in example and name != "settings"
}
"""Lessons, themes and keys are left out: each has tests of its own."""
