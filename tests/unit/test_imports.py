"""Imports point one way: a module may use its own layer and those before it."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

PACKAGE = Path(__file__).parents[2] / "seamcut"
LAYERS = (
    "version errors text dify",
    "chunk",
    "config",
    "document results size tables",
    "v2 scan",
    "recover cut analysis",
    "read plan",
    "describe",
    "pipeline",
    "streaming shapes strategies",
    "api",
    "public",
    "integrations search",
    "preview tune",
    "cli",
    "__init__ __main__",
)
LAYER = {part: number for number, parts in enumerate(LAYERS) for part in parts.split()}


def imported(path):
    """The parts of the package that a file names, inside functions too."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for name in (prefix + alias.name for alias in node.names):
                if name.startswith("seamcut."):
                    yield part if (part := name.split(".")[1]) in LAYER else "__init__"


def uses():
    found = {}
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        found.setdefault(part, set()).update(set(imported(path)) - {part})
    return found


def test_every_part_has_a_layer():
    assert set(uses()) == set(LAYER)


def test_no_part_imports_a_later_one():
    graph = uses()
    assert [(a, b) for a in graph for b in graph[a] if LAYER[b] > LAYER[a]] == []
    TopologicalSorter(graph).prepare()  # Nor is there a cycle within a layer.


def test_no_modules_import_each_other_in_a_circle():
    """Inside a folder too. A folder's `__init__` counts only if a name is taken from it."""
    paths = {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
            ".__init__"
        ): path
        for path in PACKAGE.rglob("*.py")
    }
    graph = {name: set() for name in paths}
    for name, path in paths.items():
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            for alias in node.names if isinstance(node, ast.ImportFrom) else ():
                inner = f"{node.module}.{alias.name}"
                graph[name].add(inner if inner in paths else node.module)
    TopologicalSorter(graph).prepare()


def test_few_modules_lie_loose():
    assert len([*PACKAGE.glob("*.py")]) <= 15


def test_the_engines_share_no_scanning_or_packing_code():
    graph = uses()
    assert graph["v2"] <= {"chunk", "config", "results", "errors", "text"}
    assert {part for part in graph if "v2" in graph[part]} == {"api"}


def test_only_the_pipeline_runs_the_stages():
    callers = {
        path.name
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", "") in ("scan", "recover", "Cutter", "Context")
        and "v2" not in path.parts
    }
    assert callers == {"pipeline.py"}


def test_a_markdown_file_loads_no_library_of_another_format(tmp_path):
    (path := tmp_path / "tea.md").write_text("# Tea\n\nBoil the water.")
    program = "import sys, seamcut.cli\nseamcut.cli.main(sys.argv[1:])\nprint(*sys.modules)"
    out = subprocess.check_output([sys.executable, "-c", program, "chunk", path], text=True)
    assert "Boil the water." in out
    assert {"anydoc", "nbformat", "pypdfium2"}.isdisjoint(out.split())


def test_plain_markdown_loads_no_reader_that_it_does_not_need():
    program = (
        "import sys, seamcut\n"
        "for chunk in seamcut.chunk_markdown('# Tea\\n\\nBoil *fresh* water.'):\n"
        "    chunk.text_for_embedding\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "seamcut.scan.scanner" in loaded
    needless = ("html.parser", "html.entities", "fractions", "yaml", "_records", "tables.evidence")
    assert [name for name in loaded if name.endswith(needless) and ".cut." not in name] == []
