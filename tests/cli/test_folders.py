import json
import os

import pytest

from tests.cli.running import GUIDE, SENTENCE, TABLE, in_terminal

TREE = ["d/B.MD", "d/a-b.md", "d/a.md", "d/a/x.markdown", "d/drafts/y.md", "d/n.txt"]


@pytest.fixture
def tree(write):
    for name in [*reversed(TREE), "d/code.py", "d/.git/z.md", "d/node_modules/p/README.md"]:
        write(name, f"# {name}\n\ntext\n")


@pytest.mark.parametrize(
    ("args", "sources"),
    [
        ("d", TREE),
        ("d/n.txt d d/./a.md", ["d/n.txt", *TREE[:-1]]),
        ("d/code.py", ["d/code.py"]),
        ("d/a*.md", ["d/a-b.md", "d/a.md"]),
        ("d/**/y.md", ["d/drafts/y.md"]),
        ("d --include *.py --include *.txt", ["d/code.py", "d/n.txt"]),
        ("d --include drafts/*.md", ["d/drafts/y.md"]),
        ("d --include d/[!B]*.md", ["d/a-b.md", "d/a.md"]),
        ("d --include **/?.md", ["d/a.md", "d/drafts/y.md"]),
        ("d --exclude drafts/ --exclude a*", ["d/B.MD", "d/n.txt"]),
        ("d --exclude drafts/** --exclude *.txt", TREE[:4]),
        ("d --include d/**.md", ["d/a-b.md", "d/a.md", "d/drafts/y.md"]),
        ("d --include d/* --exclude *.py", ["d/B.MD", "d/a-b.md", "d/a.md", "d/n.txt"]),
        ("d --exclude **raf** --exclude !a.md --exclude [ --exclude \\", [*TREE[:4], "d/n.txt"]),
        ("d/drafts --exclude d", ["d/drafts/y.md"]),
        ("d/*/*.m* --exclude drafts", ["d/a/x.markdown"]),
        ("d/a.md d/n.txt --exclude *.txt", ["d/a.md"]),
    ],
)
def test_which_files_and_in_what_order(seamcut, tree, args, sources):
    result = seamcut("chunk", *args.split())
    assert (result.status, result.sources) == (0, sources)


@pytest.mark.parametrize("name", ["[1].md", "-x.md", "заметки 1.md", os.fsdecode(b"\xff.md")])
def test_awkward_names(seamcut, write, name):
    assert seamcut("chunk", "--", write(name)).sources == [name]


def test_links_and_pipes_in_a_folder_cannot_hang_it(seamcut, write):
    write("d/a.md")
    os.symlink("..", "d/up")
    os.symlink("a.md", "d/link.md")
    os.mkfifo("d/pipe.md")
    assert seamcut("chunk", "d").sources == ["d/a.md", "d/link.md"]


@pytest.mark.parametrize("jobs", [1, 2, "auto"])
def test_bad_files_are_reported_and_the_rest_go_on(seamcut, write, jobs):
    write("d/a.md")
    write("d/b\n.md", b"%PDF-1.7\n")
    os.symlink("gone", "d/c.md")
    write("d/d.md")
    write("empty/photo.gif")
    result = seamcut("chunk", "absent.md", "d", "empty", "*.rst", "--jobs", jobs)
    assert (result.status, result.sources) == (1, ["d/a.md", "d/d.md"])
    names = [error.split(": ")[1] for error in result.errors[:-1]]
    assert result.errors[-1].endswith("; 5 failed; 1 skipped (1 .gif)")
    assert names == ["absent.md", "d/b\\n.md", "d/c.md", "empty", "*.rst"]


def test_jobs_do_not_change_the_output(seamcut, write):
    for n in range(150):
        write(f"d/{n % 7}/{n}.md", GUIDE * (30 if n % 40 == 0 else 1) + str(n))
    one = seamcut("chunk", "d", "-", stdin=b"last")
    assert one.sources == [*sorted(one.sources[:-1]), "-"]
    assert len(one.sources) == 151
    assert seamcut("chunk", "d", "-", "--jobs", 3, stdin=b"last") == one


def test_stats_agree_with_the_chunks(seamcut, write):
    write("d/a.md", f"# A\n\n{SENTENCE * 4}\n\n# B\n\nShort.\n\n# C\n\n{TABLE}")
    write("d/b.md", "A short document is no crumb.")
    flags = ["d", "--max-chunk-size", 400, "--strategy", "markdown_header"]
    chunks = seamcut("chunk", *flags).records
    sizes = sorted(chunk["size"] for chunk in chunks)
    report = json.loads(seamcut("stats", *flags, "--format", "json", "--jobs", 2).out)
    assert (report["files"], report["chunks"]) == (2, len(chunks))
    assert (report["sizes"]["min"], report["sizes"]["max"]) == (sizes[0], sizes[-1])
    assert report["sizes"]["median"] == sizes[(len(sizes) - 1) // 2]
    assert sum(row["count"] for row in report["histogram"]) == len(chunks)
    (reason,) = (c["metadata"]["oversize_reason"] for c in chunks if c["size"] > 400)
    assert [(c["source"], c["reason"]) for c in report["oversize"]] == [("d/a.md", reason)]
    assert [(c["source"], c["chunk_index"]) for c in report["crumbs"]] == [("d/a.md", 1)]
    table = seamcut("stats", *flags).out
    assert f"Oversize: 1 ({reason} 1)" in table
    assert "Crumbs: 1" in table


def test_stats_count_tokens_under_a_token_limit(seamcut, write):
    report = json.loads(
        seamcut("stats", write("a.md", "я" * 20), "--max-tokens=99", "--no-title", "--json").out
    )
    assert (report["unit"], report["limit"], report["sizes"]["max"]) == ("tokens", 99, 40)


def test_stats_of_nothing(seamcut, write):
    assert "0 chunks from 1 file" in seamcut("stats", write("a.md", "")).out
    assert seamcut("stats", "absent.md")[:2] == (1, "")


@pytest.mark.parametrize(
    ("pattern", "sources"),
    [
        ("g/**/*.md", ["g/a.md", "g/sub/b.md"]),
        ("g/**", ["g/a.md", "g/sub/b.md"]),
        ("g/**/", ["g/a.md", "g/sub/b.md"]),
        ("./g/**/**/*.md", ["./g/a.md", "./g/sub/b.md"]),
        ("g/**/*/*.md", ["g/sub/b.md"]),
        ("**/b.md", ["g/sub/b.md"]),
        ("g/self/**/*.md", ["g/self/a.md", "g/self/sub/b.md"]),
        ("g/se*/**/b.md", ["g/self/sub/b.md"]),
    ],
)
def test_two_stars_follow_no_link(seamcut, write, pattern, sources):
    write("g/a.md"), write("g/sub/b.md"), write("g/.hidden/b.md")
    os.symlink(".", "g/self")
    os.symlink("..", "g/sub/up")
    assert seamcut("chunk", pattern).sources == sources


@pytest.mark.parametrize(
    ("args", "skipped"),
    [
        ("d", {".yml": 2, ".py": 1, "folder link": 1, "other": 1}),
        ("d d d/code.py d/link --exclude *.yml --exclude *.YML", {"other": 1}),
        ("d/a --include *.yml", {".markdown": 1}),
        ("d/**/*.md", {"folder link": 1}),
        ("d/*.* --include *.md", {".md": 1, ".yml": 1, ".py": 1, ".txt": 1}),
        ("d/a.md", {}),
    ],
)
def test_skipped_files_are_counted_by_type(seamcut, write, tree, args, skipped):
    write("d/x.YML"), write("d/a/y.yml"), write("d/Makefile")
    os.symlink("drafts", "d/link")
    assert json.loads(seamcut("stats", *args.split(), "--json").out)["skipped"] == skipped


@pytest.mark.skipif(os.geteuid() == 0, reason="root can read every folder")
def test_two_stars_count_a_folder_that_they_cannot_read(seamcut, write):
    write("d/a.md")
    os.mkdir("d/locked", mode=0)
    report = json.loads(seamcut("stats", "d/**/*.md", "--json").out)
    os.rmdir("d/locked")
    assert report["skipped"] == {"unreadable folder": 1}


@pytest.mark.parametrize(
    "command",
    [
        *("chunk --output x.jsonl", "qa", "parent-child", "stats --json", "stats -o x.txt"),
        *("index", "index --json", "search fox", "tune --sizes=300 --questions q.csv"),
    ],
)
def test_a_script_is_told_of_skipped_files_unless_it_is_quiet(seamcut, write, command):
    pytest.importorskip("bm25s"), pytest.importorskip("sqlalchemy")
    write("d/a.md", SENTENCE), write("q.csv", f"question,quotation\nWho?,{SENTENCE}")

    def said(*flags):
        outcome = seamcut(*command.split(), "d", *flags)
        assert outcome.status == 0
        return [line.partition("; ")[2] for line in outcome.errors if "skipped" in line]

    assert said() == []
    write("d/b.yml"), write("d/c.gif")
    assert said() == ["2 skipped (1 .gif, 1 .yml); --all-formats reads 1 of them"]
    assert said("--quiet") == []


@pytest.mark.parametrize("command", ["chunk", "qa", "parent-child", "stats", "tune"])
def test_every_summary_counts_the_skipped_files(write, command):
    write("d/a.md", SENTENCE)
    for name in ["1.yml", "2.yml", *(f"x.{letter}" for letter in "abcdef")]:
        write(f"d/{name}")
    flags = []
    if command == "tune":
        pytest.importorskip("bm25s")
        flags = [
            "--sizes=300",
            "--questions",
            write("q.csv", f"question,quotation\nWho?,{SENTENCE}"),
        ]
    status, shown = in_terminal(command, "d", *flags)
    assert status == 0
    assert "8 skipped (2 .yml, 1 .a, 1 .b, 1 .c, 1 .d, 1 .e, ...)" in shown.replace("\r\n#", "")
