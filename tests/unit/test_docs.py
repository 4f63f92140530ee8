"""The manual's examples run, its links lead somewhere, and it is whole and short."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pypdfium2
import pytest
from markdown_it import MarkdownIt

import seamcut
from scripts.releases import surface
from scripts.releases.manual import Manual, user_docs
from tests.push.mock_dify import KEY, serving
from tests.released.promises import broken, each_release, recorded
from tests.unit.support import EN, EN2, EN3, doc, sized

ROOT = Path(__file__).parents[2]
README = ROOT / "README.md"
MANUAL = [README, *sorted(ROOT.glob("docs/*.md"))]
PAGES = [*MANUAL, ROOT / "MIGRATION_GUIDE.md"]
# These install, run the tests or a long script, need Dify's own program, or set a user's key.
NOT_RUN = re.compile(r"pip |dify |export |\.ci/|\w+=\S+ |(?:python )?scripts/|#")
GUIDE = doc(
    "# Greenhouse guide",
    EN,
    "## Sowing",
    EN2,
    "| Crop | Week |\n|---|---|\n| Tomato | 10 |\n| Pepper | 11 |",
    "## Vents",
    "Open them like this:",
    "```sh\nvent open --all\n```",
    "## Compost",
    EN3,
    "- Turn it.\n- Cover it.",
)


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def fences(page, *languages):
    return [t for t in tokens(page) if t.type == "fence" and t.info in languages]


def commands(script):
    """The commands of a shell block, less those that only a user's own machine can run."""
    lines = script.replace("\\\n", "").splitlines(True)
    return "".join(line for line in lines if not NOT_RUN.match(line)).strip()


def examples(page):
    """Each block's language, code and output. Python is padded, so that a traceback gives its
    line in the page. An `output` block is what the one before it prints."""
    found = []
    for block in fences(page, "python", "sh", "console", "output"):
        if block.info == "python":
            found.append(["python", "\n" * (block.map[0] + 1) + block.content, None])
        elif block.info == "output":
            found[-1][2] = block.content
        elif block.info == "console":
            typed = r"(?m)^\$ (.*\n)"
            script = "".join(re.findall(typed, block.content))
            # A terminal gets text, where a pipe would get JSON.
            script = re.sub(r"(?m)^seamcut .*", r"\g<0> --format text", script)
            found.append(["sh", script, re.sub(typed, "", block.content)])
        elif script := commands(block.content):
            found.append(["sh", script, None])
    return found


def anchors(page):
    found = tokens(page)
    titles = (found[at + 1].content for at, t in enumerate(found) if t.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links(page):
    inline = (child for token in tokens(page) for child in token.children or ())
    targets = (child.attrGet("href") or child.attrGet("src") for child in inline)
    return [urlsplit(target) for target in targets if target]


def name(page):
    return page.name


@pytest.fixture
def clone(tmp_path):
    """A folder with the files that the examples name."""
    (tmp_path / "docs").mkdir()
    shutil.copy(ROOT / "docs/pump-guide.pdf", tmp_path / "docs")
    for path in ("guide.md", "docs/guide.md"):
        (tmp_path / path).write_text(GUIDE, encoding="utf-8")
    return tmp_path


def run_examples(blocks, page, folder):
    """In a process of their own, since an example may register a strategy."""
    environment = os.environ | {"PYTHONPATH": str(ROOT), "DIFY_API_KEY": KEY}
    with serving() as dify:
        run = subprocess.run(
            [sys.executable, Path(__file__).with_name("run_examples.py"), page],
            input=json.dumps(blocks).replace("--url http://localhost", f"--url {dify.url}"),
            cwd=folder,
            env=environment,
            capture_output=True,
            text=True,
            timeout=600,
        )
    assert run.returncode == 0, run.stderr[-3000:]


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=name)
def test_the_examples_run(page, clone):
    run_examples(examples(page), page, clone)


@pytest.mark.parametrize(
    "block",
    [
        ["python", "print(1)", "2\n"],
        ["sh", "seamcut chunk missing.md\nseamcut --version", None],
        ["sh", "seamcut --version", "another\n...\n"],
    ],
)
def test_a_wrong_example_fails(block, clone):
    with pytest.raises(AssertionError):
        run_examples([block], README, clone)


def test_the_commands_in_the_readmes_table_run(clone):
    table = re.findall(r"(?m)\| `(seamcut .*)` \|$", README.read_text(encoding="utf-8"))
    assert table
    run_examples([["sh", command, None] for command in table], README, clone)


@pytest.mark.parametrize("page", sorted({*PAGES, *ROOT.glob("*.md")}), ids=name)
def test_relative_links_resolve(page):
    dead = []
    for link in links(page):
        if link.scheme:
            continue
        target = page.parent / unquote(link.path) if link.path else page
        has_anchor = link.fragment and target.suffix == ".md"
        if not target.exists() or (has_anchor and unquote(link.fragment) not in anchors(target)):
            dead.append(link.geturl())
    assert dead == []


def test_the_chunk_in_the_readme_is_real(clone):
    before, after = (block.content.strip() for block in fences(README, "text"))
    path = ROOT / "docs/pump-guide.pdf"
    pages = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))
    assert before in "\n".join(pages).replace("\r", "")
    chunks = seamcut.chunk_file(path, sized(300, title_from_name=True))
    assert after in [chunk.text_for_embedding for chunk in chunks]
    command = fences(README, "sh")[0].content.splitlines()[0].removeprefix("scripts/")
    run_examples([["sh", f"{command} --format text", f"...\n{after}\n"]], README, clone)


def test_the_api_page_has_every_exported_name():
    words = set(re.findall(r"\w+", (ROOT / "docs" / "api.md").read_text(encoding="utf-8")))
    in_settings = {"ChunkConfig", "AdaptiveSizeConfig", "TableGroupingConfig"}
    assert set(seamcut.__all__) - words - in_settings - {"__version__"} == set()


def test_the_manual_shows_every_command_and_long_flag():
    every = surface.command_surface()
    hidden = every.keys() - Manual(user_docs(ROOT)).flags_or_parameters(every).keys()
    assert {name for name in hidden if not re.search(r" -\w$", name)} == set()


@each_release
def test_the_manual_still_shows_what_a_release_showed(release):
    shown = Manual(user_docs(ROOT))
    assert broken(recorded(release, "python.json"), shown.python(surface.python_surface())) == []
    for file, every in (
        ("commands.json", surface.command_surface()),
        ("tools.json", surface.tool_surface(ROOT)),
    ):
        assert recorded(release, file).keys() - shown.flags_or_parameters(every).keys() == set()


def test_the_readme_links_every_page():
    assert {f"docs/{page.name}" for page in MANUAL[1:]} <= {link.path for link in links(README)}


def test_the_manual_is_short():
    """As `wc -w README.md docs/*.md` counts. A rule's thresholds belong beside it in the code."""
    assert sum(len(page.read_text(encoding="utf-8").split()) for page in MANUAL) < 18_000
