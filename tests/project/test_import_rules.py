"""The rules on imports between files. The layers between packages are contracts in `pyproject.toml`."""

import ast
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter

import pytest

from tests.support.paths import ROOT
from tests.support.source import nodes_of, tree_of

MODEL = "crawler.engine.model"

# `RuleSet` names the type of character draft that it returns, in an annotation only.
MODEL_MAY_NAME = {("crawler.engine.model.ruleset", "crawler.engine.creatures.creation")}

FRONT_ENDS = ("crawler.tui", "crawler.headless", "crawler.serving")
# All that a front end may import of the engine: the views, and what is said in sending a command.
FRONT_ENDS_MAY_IMPORT = {
    "crawler.engine.game": {"MAIN_GROUPS", "Accepted", "Option", "Rejected", "Request"},
    "crawler.engine.model.command": {"Drawback"},
    "crawler.engine.model.events": {"Event", "EventType"},
    "crawler.engine.scene": {"Figure", "Scene"},
    "crawler.engine.view": {"FightView", "Foe", "Lamp", "Member", "Trip", "View"},
}


@dataclass
class Module:
    imports: set = field(default_factory=set)
    """Those that happen when the program runs, inside functions too."""
    typing_imports: set = field(default_factory=set)
    """Those under `if TYPE_CHECKING`."""
    bases: dict = field(default_factory=dict)
    """For each class, its bases as (module, name)."""
    imported_names: set = field(default_factory=set)
    """Everything that it imports, by its full name."""
    attributes: set = field(default_factory=set)
    """Every name that follows a dot."""


def read_module(name, source, known):
    module = Module()
    tree = tree_of(source)
    typing_only = set()
    origins = {}
    for node in nodes_of(source):
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            typing_only.update(node.body)
        found = module.typing_imports if node in typing_only else module.imports
        if isinstance(node, ast.Import):
            found.update(alias.name for alias in node.names)
            module.imported_names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{name} has a relative import"
            for alias in node.names:
                whole = f"{node.module}.{alias.name}"
                found.add(whole if whole in known else node.module)
                origins[alias.asname or alias.name] = whole
                module.imported_names.add(whole)
        elif isinstance(node, ast.Attribute):
            module.attributes.add(node.attr)

    def origin(base):
        first, dot, rest = ast.unparse(base).partition(".")
        return tuple((origins.get(first, f"{name}.{first}") + dot + rest).rsplit(".", 1))

    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            module.bases[node.name] = [origin(base) for base in node.bases]
    return module


@pytest.fixture(scope="module")
def modules():
    paths = {}
    for path in (ROOT / "crawler").rglob("*.py"):
        name = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        paths[name.removesuffix(".__init__")] = path
    return {name: read_module(name, path.read_text("utf-8"), paths) for name, path in paths.items()}


def defines(modules, name, ancestor):
    """Whether the module has a class that descends from `ancestor`, a class of the model."""

    def descends(module, kind):
        bases = modules[module].bases.get(kind, []) if module in modules else []
        return any(base == ancestor or descends(*base) for base in bases)

    return any(descends(name, kind) for kind in modules[name].bases)


def find_cycle(modules):
    graph = {name: module.imports for name, module in modules.items()}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as cycle:
        return cycle.args[1]
    return []


def imports_out_of_the_model(modules):
    faults = []
    for name, module in modules.items():
        if name.startswith(MODEL):
            named = {other for other in module.typing_imports if (name, other) not in MODEL_MAY_NAME}
            for other in module.imports | named:
                if other.startswith("crawler.engine") and not other.startswith(MODEL):
                    faults.append((name, other))
    return faults


def misplaced_commands(modules):
    """Commands belong in `*_commands.py`, or with the decision that they answer."""
    faults = []
    for name, module in modules.items():
        if not name.startswith(("crawler.engine", "crawler.rules")) or name.endswith("_commands"):
            continue
        if defines(modules, name, (f"{MODEL}.steps", "Decision")):
            continue
        if defines(modules, name, (f"{MODEL}.command", "Command")):
            faults.append((name, "defines a command"))
        # Like a decision, these two list commands for the player to choose from.
        if name != "crawler.engine.game" and not name.endswith(".ruleset"):
            faults += [(name, other) for other in module.imports if other.endswith("_commands")]
    return faults


def reaches_past_the_views(modules):
    """A session has the whole true game as `ctx`, so the attribute is forbidden as well as the imports."""
    allowed = {f"{module}.{name}" for module, names in FRONT_ENDS_MAY_IMPORT.items() for name in names}
    faults = []
    for name, module in modules.items():
        if name.startswith(FRONT_ENDS):
            for imported in module.imported_names - allowed:
                if imported.startswith(("crawler.engine", "crawler.rules")):
                    faults.append((name, imported))
            if "ctx" in module.attributes:
                faults.append((name, "reads ctx"))
    return faults


def test_no_files_import_each_other_in_a_cycle(modules):
    assert find_cycle(modules) == []


def test_the_model_imports_nothing_else_of_the_engine(modules):
    assert imports_out_of_the_model(modules) == []


def test_a_system_neither_imports_nor_defines_commands(modules):
    assert misplaced_commands(modules) == []


def test_front_ends_reach_the_engine_only_through_the_frontend_package_and_the_views(modules):
    assert reaches_past_the_views(modules) == []


@pytest.mark.parametrize(
    ("rule", "name", "source"),
    [
        (find_cycle, "crawler.engine.map.lighting", "def late():\n    from crawler.engine import game"),
        (imports_out_of_the_model, f"{MODEL}.extra", "from crawler.engine.map import lighting"),
        (imports_out_of_the_model, f"{MODEL}.extra", "if TYPE_CHECKING:\n    import crawler.engine.view"),
        (misplaced_commands, "crawler.engine.extra", "from crawler.engine.dungeon import door_commands"),
        (
            misplaced_commands,
            "crawler.rules.extra",
            f"from {MODEL}.command import Command\nclass Jump(Command): ...",
        ),
        (reaches_past_the_views, "crawler.tui.extra", "from crawler.engine.map import lighting"),
        (reaches_past_the_views, "crawler.tui.extra", "from crawler.engine.game import submit"),
        (reaches_past_the_views, "crawler.tui.extra", "import crawler.engine.scene"),
        (reaches_past_the_views, "crawler.headless.extra", "from crawler.rules.registry import RULE_SETS"),
        (reaches_past_the_views, "crawler.headless.extra", "bank = session.ctx.state.bank"),
    ],
)
def test_each_rule_catches_a_module_that_breaks_it(modules, rule, name, source):
    assert rule(modules | {name: read_module(name, source, modules)})
