"""The manual keeps up with the project: its links lead somewhere, and what it names exists."""

import re
from typing import get_args

import pytest
from msgspec import structs

from crawler.content import effects, limits
from crawler.engine.effects.handlers import HANDLERS
from crawler.loading import adventures
from crawler.session.session import Session
from crawler.text.formatting import log_line
from tests.support.doc_examples import DOCS, PAGES
from tests.support.paths import ROOT

ALL_PAGES = [*sorted(DOCS.rglob("*.md")), *sorted(ROOT.glob("*.md"))]
CODE = ROOT / "crawler"
PACKAGES = [path.parent.name for path in CODE.glob("*/__init__.py")]
SOURCE_FOLDERS = [".ci", "assets", "benchmarks", "crawler", "docs", "maps", "tests", *PACKAGES]
SOURCE_PATH = re.compile(rf"(?<![\w./*-])(?:(?:{'|'.join(SOURCE_FOLDERS)})/[\w./*-]*[\w/]|[\w/]+\.py\b)")
LINK = re.compile(r"\[([^\[\]]*)\]\(([^()\s]+)\)")


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    """The ids that GitHub gives the page's headings, and those that are written out."""
    text = prose(page)
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    from_headings = {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}
    return from_headings | set(re.findall(r'<a id="([^"]+)">', text))


def broken_links(page):
    """A link to a Python file whose label is a name in code is also broken if the file lacks that name."""
    broken = []
    own_anchors = anchors(page)
    for label, link in LINK.findall(prose(page)):
        if "://" in link:
            continue
        path, _, anchor = link.partition("#")
        target = page.parent / path
        name = re.fullmatch(r"`(?:\w+\.)?(?!py`)(\w+)`", label)
        if not target.exists():
            works = False
        elif anchor:
            works = anchor in (anchors(target) if path else own_anchors)
        elif name and target.suffix == ".py":
            definition = rf"(def|class) {name[1]}\b|^{name[1]}\b"
            works = re.search(definition, target.read_text("utf-8"), re.MULTILINE)
        else:
            works = True
        if not works:
            broken.append(f"{label}: {link}")
    return broken


def missing_paths(text):
    """A path is given from the project's root or from `crawler/`."""
    paths = SOURCE_PATH.findall(text)
    return [path for path in paths if not any(ROOT.glob(path)) and not any(CODE.glob(path))]


@pytest.mark.parametrize("page", ALL_PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere_and_named_paths_exist(page):
    assert broken_links(page) == []
    assert missing_paths(page.read_text("utf-8")) == []


def test_each_kind_of_broken_link_is_noticed(tmp_path):
    (tmp_path / "doors.py").write_text("def force(): ...", "utf-8")
    (tmp_path / "other.md").write_text("## Work in town (`lotfp`)\n```\n# comment\n```", "utf-8")
    good = "# Top\n[a](#top) [b](other.md#work-in-town-lotfp) [`force`](doors.py) [`doors.py`](doors.py)"
    bad = "[c](gone.md) [d](#bottom) [e](other.md#comment) [`pick`](doors.py)"
    page = tmp_path / "page.md"
    page.write_text(f"{good} {bad}", "utf-8")
    assert broken_links(page) == ["c: gone.md", "d: #bottom", "e: other.md#comment", "`pick`: doors.py"]


def test_a_missing_path_is_noticed():
    text = "`engine/game.py`, `engine/gone/`, `gone.py`, assets/keys.toml and `python benchmarks/gone.py`."
    assert missing_paths(text) == ["engine/gone/", "gone.py", "benchmarks/gone.py"]


def test_pages_that_other_files_mention_exist():
    folders = ("assets", "benchmarks", "crawler", "docs", "maps")
    files = [path for name in folders for path in (ROOT / name).rglob("*") if path.suffix in (".py", ".toml")]
    mentioned = {page for path in files for page in re.findall(r"docs/[\w/-]+\.md", path.read_text("utf-8"))}
    assert mentioned
    assert [page for page in mentioned if not (ROOT / page).exists()] == []


def test_the_index_lists_every_page():
    listed = {link for _, link in LINK.findall(PAGES["README"])}
    assert [name for name in PAGES if f"{name}.md" not in listed] == ["README"]


def test_the_list_of_effects_has_every_effect_with_its_keys():
    the_list = PAGES["reference/effects"].split("## The list")[1].split("\n## ")[0]
    rows = dict(re.findall(r"^\| `(\w+)` \|([^|]*)\|", the_list, re.MULTILINE))
    del rows["do"]
    documented = {}
    for tag, cell in rows.items():
        keys = cell.replace("*timed*", "`rounds`, `turns`, `until_dawn`")
        documented[tag] = {key: bool(bold) for bold, key in re.findall(r"(\*\*)?`(\w+)`", keys)}
    real = {
        effect.__struct_config__.tag: {field.encode_name: field.required for field in structs.fields(effect)}
        for effect in HANDLERS
    }
    assert documented == real


def test_the_list_of_wonders_has_every_wonder():
    table = PAGES["reference/effects"].split("## Wonders")[1]
    rows = re.findall(r"^\| `([\w-]+)` \|", table, re.MULTILINE)
    assert rows == ["name", *sorted(get_args(effects.WonderName))]


@pytest.mark.parametrize(
    ("row", "most"),
    [
        ("files in a folder", limits.FILES),
        ("nesting of tables", limits.NESTING),
        ("a grid", limits.GRID_SIDE),
        ("levels", limits.LEVELS),
        ("cells in all", limits.CELLS),
        ("cells with a legend entry", limits.KEYED_CELLS),
        ("monsters and stacks", limits.STOCK),
        ("a number", limits.NUMBER),
        ("monsters from one entry", limits.MONSTERS_AN_ENTRY),
        ("magic items from one entry", limits.MAGIC_ITEMS_AN_ENTRY),
        ("rolls on tables", limits.TABLE_ROLLS_AN_ENTRY),
        ("triggers", limits.TRIGGER_CHAIN),
    ],
)
def test_the_listed_limits_are_the_real_ones(row, most):
    table = PAGES["reference/files"].replace(" million", ",000,000")
    [listed] = re.findall(rf"^\| {row}[^|]*\| ([\d,]+)", table, re.MULTILINE)
    assert listed == f"{most:,}"


def test_the_tour_quotes_what_really_happens(tmp_path):
    tour = PAGES["developing/tour"]
    path = tmp_path / "door.toml"
    path.write_text(re.search(r"```toml\n(.*?)```", tour, re.DOTALL)[1], "utf-8")
    session = Session.start(adventures.load(str(path)), "lotfp", seed=1)
    session.send({"do": "move", "dir": "e"})
    [forced, *_] = session.send({"do": "move", "dir": "e"}).events
    assert f"```text\n{log_line(forced)}\n```" in tour


def test_the_tour_lists_every_folder_of_the_engine():
    listed = re.findall(r"^\| \[`(\w+)/`\]", PAGES["developing/tour"], re.MULTILINE)
    assert listed == sorted(path.parent.name for path in CODE.glob("engine/*/__init__.py"))
