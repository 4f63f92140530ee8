import io
import re
import subprocess
import sys
import zipfile
from fnmatch import fnmatchcase

import pytest

from scripts.plugin.checks import faults, release_faults
from scripts.plugin.declarations import LANGUAGES, load
from scripts.plugin.host import unpack
from scripts.plugin.package import RENAMED, ROOT, gather, zipped
from tests.plugin.schemas import NATIVE, TOOLS

FILES = gather()
CHUNK, PROVIDER = "tools/chunk.yaml", "provider/seamcut.yaml"
SHARED_FIELDS = ("upload_images", "vision_model")
URL = "https://example.org/seamcut"


def package(*arguments, root=ROOT, python=sys.executable):
    command = [python, root / "scripts" / "package_plugin.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, cwd=root.parent)


@pytest.fixture
def checkout(tmp_path):
    """A copy with other dates, Windows line ends and a developer's litter."""
    scripts = [ROOT / "scripts" / "package_plugin.py", *(ROOT / "scripts/plugin").glob("*.py")]
    files = FILES | {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in scripts}
    files["readme/README_en_US.md"] = files["README.md"]
    litter = ("README.md", ".env", "pyproject.toml", "tools/.old.py", "tools/__pycache__/a.pyc")
    files |= dict.fromkeys((*litter, "docs/a.md", "_assets/.DS_Store", "seamcut/cli/a.py"), b"x")
    unpack({name: data.replace(b"\n", b"\r\n") for name, data in files.items()}, tmp_path / "copy")
    return tmp_path / "copy"


def test_another_checkout_gives_the_same_bytes(checkout, tmp_path):
    done = package("--output", tmp_path / "new" / "a.difypkg", root=checkout)
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "new" / "a.difypkg").read_bytes() == zipped(FILES)
    assert "marketplace needs a link to the source" in done.stdout


def test_package_holds_runtime_files_only():
    names = zipfile.ZipFile(io.BytesIO(zipped(FILES))).namelist()
    assert {name.partition("/")[0] for name in names} == {
        *("LICENSE", "PRIVACY.md", "README.md", "main.py", "manifest.yaml", "requirements.txt"),
        *("_assets", "provider", "readme", "seamcut", "tools"),
    }
    assert not [name for name in names if name.endswith("/") or "/cli/" in name]


def officially_packaged(name):
    """As Dify's packager reads .difyignore: a path is dropped if any one line matches it."""
    parts = name.split("/")
    for line in (ROOT / ".difyignore").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            pattern = line.replace("[^", "[!").strip("/").split("/")
            for start in [0] if line.startswith("/") else range(len(parts)):
                window = parts[start : start + len(pattern)]
                if len(window) == len(pattern) and all(map(fnmatchcase, window, pattern)):
                    return False
    return True


def test_the_official_packager_takes_our_files_and_no_others():
    litter = (
        *("chunks.jsonl", "page.html", "chunks.db", "questions.csv", "manual.md", "report.pdf"),
        *("products/a.md", "key.private.pem", "seamcut.difypkg", "seamcut.egg-info/PKG-INFO"),
        *(".env", "pyproject.toml", "tools/chunks.jsonl", "tools/__pycache__/a.pyc"),
    )
    sources = [
        path.relative_to(ROOT).as_posix()
        for pattern in ("*.*", "[!.]*/*.*", "seamcut/**/*.py")
        for path in ROOT.glob(pattern)
    ]
    assert set(filter(officially_packaged, (*FILES, *sources, *litter))) == {*FILES, *RENAMED}


@pytest.mark.parametrize(
    ("name", "language"), [("README.md", "en_US"), ("readme/README_zh_Hans.md", "zh_Hans")]
)
def test_the_page_is_for_difys_users(name, language):
    page = FILES[name].decode()
    assert re.findall(r"\]\(|```|docs/|examples/|scripts/", page) == []
    # Dify keeps line breaks, so only an item or a row may follow another line.
    assert re.findall(r"(?<=.\n)(?!\d\. |- |\| ).+", page) == []
    named = [field for field in TOOLS["chunk"]["parameters"] if field["name"] in SHARED_FIELDS]
    labels = [each["label"][language] for each in (*named, *(TOOLS[t]["identity"] for t in NATIVE))]
    assert [label for label in labels if re.split(r" \(|\uff08", label)[0] not in page] == []


def test_a_fault_is_named_and_nothing_is_written(checkout, tmp_path):
    (checkout / "PRIVACY.md").unlink()
    (checkout / "tools/chunk_qa.yaml").write_text("identity: [")
    done = package("--output", tmp_path / "a.difypkg", root=checkout)
    assert done.returncode == 1
    assert done.stderr.startswith("error: tools/chunk_qa.yaml is not valid YAML")
    assert not (tmp_path / "a.difypkg").exists()


@pytest.mark.parametrize(
    ("name", "old", "new", "fault"),
    [
        ("manifest.yaml", "author: seamcut", "author: Seam Cut", "author must match"),
        ("manifest.yaml", "author: seamcut", "author: dify-fan", "neither dify nor"),
        ("manifest.yaml", "\nversion: ", "\nversion: 9", "must equal __version__"),
        ("manifest.yaml", "icon: icon.svg", "icon: gone.svg", "icon must name a file"),
        ("manifest.yaml", "privacy: PRIVACY.md", "", "privacy must name a file"),
        ("manifest.yaml", "  permission:", "permission:", "only read under resource"),
        ("manifest.yaml", "text_embedding: true", "", "text_embedding must be True"),
        ("manifest.yaml", "llm: true", "", "model.llm must be True"),
        ("manifest.yaml", "memory: ", "memory: 512 #", "size in bytes"),
        ("manifest.yaml", '"3.12"', "3.12", "runner.version must be '3.12'"),
        ("manifest.yaml", "    - provider/", "    - a.yaml\n    - provider/", "one provider"),
        ("manifest.yaml", "ja_JP", "ru_RU", "no language but"),
        ("manifest.yaml", "en_US: Reads", "en_US: " + "long " * 200, "under 1,024"),
        ("manifest.yaml", "tags:", "repo: soon\ntags:", "repo must be a web address"),
        (PROVIDER, "tools/chunk_qa.yaml", "tools/gone.yaml", "tools/gone.yaml is missing"),
        (PROVIDER, "tools/chunk_qa.yaml", CHUNK, "tool chunk is declared twice"),
        (CHUNK, "name: chunk\n", "name: cut up\n", "identity.name must match"),
        (CHUNK, "  llm: ", "  model: ", "description.llm must be text"),
        (CHUNK, "value: auto", "value: 1", "value must be text"),
        (CHUNK, "default: auto", "default: best", "default must be 'auto'"),
        (CHUNK, "default: 1024", "default: big", "default must suit the type number"),
        (CHUNK, "form: llm", "show_on: []", "the daemon drops it"),
        (CHUNK, "name: max_tokens", "name: file", "parameter file is declared twice"),
        (CHUNK, "    records:", "    text:", "name no variable text"),
        (CHUNK, "general_structure", "general", "result.$ref must be"),
        ("tools/chunk_semantic.yaml", "required: true", "", "an agent loses the tool"),
        (CHUNK, "llm&vision", "vision", "scope must be"),
        ("tools/chunk.py", "\nFORM", "\nfrom tools.chunk_qa import QaTool\nFORM", "exactly one"),
        ("tools/chunk.py", "\nFORM", "\nimport seamcut.cli\nFORM", "not in the package"),
        ("requirements.txt", "orjson", "ujson", "orjson, which requirements.txt does not"),
        ("requirements.txt", "pypdfium2", "pypdf", "pypdfium2, which requirements.txt does not"),
        ("requirements.txt", "firecrawl-", "", "anydoc, which requirements.txt does not"),
        ("requirements.txt", "nbformat", "other", "nbformat, which requirements.txt does not"),
        ("requirements.txt", "Pillow", "pillows", "PIL, which requirements.txt does not"),
        ("requirements.txt", "regex>=", "git+https://example.org/regex@", "not a path or URL"),
        ("_assets/icon.svg", "<title>", "<title>DIFY_MARKETPLACE_TEMPLATE_ICON_DO_NOT_USE", "orig"),
        ("PRIVACY.md", "Privacy", "隐私政策" * 500, "must be written in English"),
    ],
    ids=lambda value: value[:20],
)
def test_each_rule_can_fail(name, old, new, fault):
    assert old.encode() in FILES[name]
    found = faults(FILES | {name: FILES[name].replace(old.encode(), new.encode(), 1)})
    assert fault in "\n".join(found)


def test_size_and_required_files():
    assert "Dify takes 50 MiB" in faults(FILES | {"_assets/big.png": bytes(50 * 2**20)})[0]
    for name in ("README.md", "tools/support/child.py"):
        assert faults({k: v for k, v in FILES.items() if k != name}) == [f"{name} is missing"]


def test_a_release_needs_a_source_link_and_a_new_version():
    linked = gather(source_url=URL)
    assert load(linked, "manifest.yaml")["repo"] == URL
    assert URL.encode() in linked["README.md"]
    assert list(release_faults(linked, "0.0.9")) == []
    assert "must be above" in next(release_faults(linked, load(FILES, "manifest.yaml")["version"]))
    assert "--source-url" in next(release_faults(FILES, None))


def test_a_marketplace_build_must_start(plugin_python, checkout, tmp_path):
    arguments = ("--marketplace", "--source-url", URL, "--output", tmp_path / "a.difypkg")
    assert package(*arguments, root=checkout, python=plugin_python).returncode == 0
    (checkout / "main.py").write_text("raise SystemExit('broken')")
    done = package(*arguments, root=checkout, python=plugin_python)
    assert (done.returncode, "did not start" in done.stderr) == (1, True)


def _labels(data):
    if isinstance(data, dict) and "en_US" in data:
        yield data
    elif isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _labels(item)


def test_every_label_is_in_four_languages():
    declarations = [load(FILES, "manifest.yaml"), load(FILES, PROVIDER), *map(TOOLS.get, NATIVE)]
    assert {tuple(label) for label in _labels(declarations)} == {LANGUAGES}


@pytest.mark.parametrize("tool", ["chunk", "markdown_chunk_tool"])
def test_each_strategys_option_says_when_to_pick_it(tool):
    """Dify shows no help for an option, so the label says it, in brackets."""
    parameters = load(FILES, f"tools/{tool}.yaml")["parameters"]
    (options,) = [each["options"] for each in parameters if each["name"] == "strategy"]
    labels = [option["label"][language] for option in options for language in LANGUAGES]
    assert [label for label in labels if not re.search(r".[(\uff08].+[)\uff09]$", label)] == []


@pytest.mark.parametrize("tool", NATIVE)
def test_a_form_starts_with_what_matters_and_shows_each_default(tool):
    fields = [each for each in TOOLS[tool]["parameters"] if each["form"] == "form"]
    assert {each["name"] for each in fields[4:]}.isdisjoint(SHARED_FIELDS)
    # The daemon drops a placeholder, so the label says what an empty field means.
    empty = [each for each in fields if not each["required"] and each.get("default", {}) == {}]
    labels = [label for each in empty for label in each["label"].values()]
    assert [label for label in labels if not re.search(r"[:\uff1a].+[)\uff09]$", label)] == []
    assert max(len(text) for each in fields for text in each["human_description"].values()) <= 120


def test_tools_are_in_order():
    assert load(FILES, PROVIDER)["tools"] == [
        f"tools/{name}.yaml" for name in (*NATIVE, "markdown_chunk_tool")
    ]


def test_the_manual_names_every_parameter():
    manual = (ROOT / "docs" / "dify.md").read_text(encoding="utf-8")
    names = {parameter["name"] for tool in NATIVE for parameter in TOOLS[tool]["parameters"]}
    assert {name for name in names if f"`{name}`" not in manual} == set()
