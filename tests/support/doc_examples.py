"""The pages of the manual, and the adventures and packs that they give as examples."""

import re

from tests.support.paths import ROOT

DOCS = ROOT / "docs"
PAGES = {
    path.relative_to(DOCS).with_suffix("").as_posix(): path.read_text(encoding="utf-8")
    for path in sorted(DOCS.rglob("*.md"))
}
"""The text of each page, by a name such as `modding/spells`."""
EXAMPLES = {
    f"{name}-{number}": example
    for name, page in PAGES.items()
    for number, example in enumerate(re.findall(r"```toml\n(.*?)```", page, re.DOTALL))
    if not name.startswith(
        ("modding/lessons", "modding/themes", "playing/company", "playing/settings", "developing/")
    )
}
"""Lessons, themes, parties and keys are left out, having tests of their own. So are developers' fragments."""
