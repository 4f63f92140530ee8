"""The manual's examples run, and its links lead somewhere."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pypdfium2
import pytest
from markdown_it import MarkdownIt

import seamcut
from tests.unit.support import EN, EN2, EN3, doc, sized

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "MIGRATION_GUIDE.md", *sorted(ROOT.glob("docs/*.md"))]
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


def examples(page):
    """Each block, after enough line ends for a traceback to give its line in the page."""
    blocks = (t for t in tokens(page) if t.type == "fence" and t.info.split()[:1] == ["python"])
    return ["\n" * (block.map[0] + 1) + block.content for block in blocks]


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


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=name)
def test_the_examples_run(page, tmp_path):
    """In a process of their own, since an example may register a strategy or start Ray."""
    (tmp_path / "guide.md").write_text(GUIDE, encoding="utf-8")
    script = (
        f"import sys; sys.path.insert(0, {str(ROOT)!r})\n"
        f"for block in {examples(page)!a}: exec(compile(block, {str(page)!a}, 'exec'))"
    )
    run = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, timeout=300
    )
    assert run.returncode == 0, run.stderr[-3000:]


@pytest.mark.parametrize("page", sorted({*PAGES, *ROOT.glob("*.md")}), ids=name)
def test_relative_links_resolve(page):
    broken = []
    for link in links(page):
        if link.scheme:
            continue
        target = page.parent / unquote(link.path) if link.path else page
        has_anchor = link.fragment and target.suffix == ".md"
        if not target.exists() or (has_anchor and unquote(link.fragment) not in anchors(target)):
            broken.append(link.geturl())
    assert broken == []


def test_the_chunk_in_the_readme_is_real():
    before, after = (t.content.strip() for t in tokens(ROOT / "README.md") if t.info == "text")
    path = ROOT / "docs/pump-guide.pdf"
    pages = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))
    assert before in "\n".join(pages).replace("\r", "")
    chunks = seamcut.chunk_file(path, sized(300, title_from_name=True))
    assert after in [chunk.text_for_embedding for chunk in chunks]


def test_the_api_page_has_every_exported_name():
    words = set(re.findall(r"\w+", (ROOT / "docs" / "api.md").read_text(encoding="utf-8")))
    in_settings = {"ChunkConfig", "AdaptiveSizeConfig", "TableGroupingConfig"}
    assert set(seamcut.__all__) - words - in_settings - {"__version__"} == set()
