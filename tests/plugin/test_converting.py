"""Files that are converted in a child process, and scans that a stand-in vision model reads."""

import io
import random
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import psutil
import pytest
import yaml
from PIL import Image

from scripts.plugin.host import Host, ProviderError
from tests.convert import files
from tests.plugin.schemas import NATIVE, call, error, result

VISION = {"provider": "acme/acme/acme", "model": "eyes", "model_type": "llm", "mode": "chat"}
PAGE = "# Ferry\n\n## When does it leave?\n\nIt leaves the north quay at noon."


def scan(pages=1, kind="PDF"):
    """Each page is of a grey that tells its number."""
    first, *rest = (Image.new("L", (300, 400), 250 - 8 * number) for number in range(pages))
    first.save(data := io.BytesIO(), kind, save_all=bool(rest), append_images=rest)
    return data.getvalue()


def page_number(jpeg):
    return round((250 - Image.open(io.BytesIO(jpeg)).convert("L").getpixel((99, 99))) / 8) + 1


@contextmanager
def seeing(plugin, see):
    plugin.see = see
    try:
        yield
    finally:
        plugin.see = None


@pytest.fixture
def altered(unpacked, plugin_python, tmp_path):
    """Start the plugin with one limit lowered, so that a small file reaches it."""

    def start(module, old, new):
        folder = shutil.copytree(unpacked, tmp_path / "plugin")
        path = folder / "tools" / "support" / f"{module}.py"
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))
        return closing(Host(folder, plugin_python))

    return start


@pytest.mark.parametrize("tool", NATIVE)
def test_every_tool_reads_a_word_file_and_names_a_broken_one(plugin, upload, tool):
    found = str(result(plugin, tool, file=upload("care.docx", files.docx())))
    assert "Pump care" in found
    assert files.BODY in found
    broken = upload("report.pdf", b"%PDF-1.7\n1 0 obj\n")
    assert "report.pdf: this is a PDF file, but it is damaged" in error(plugin, tool, file=broken)


def test_what_a_reader_left_out_is_in_the_text_output(plugin, upload):
    reply = call(plugin, "chunk", file=upload("mixed.pdf", files.pdf([files.BODY], None)))
    assert reply.text.count("little or no text on 1 of 2 pages (2)") == 1
    assert "vision_model" in reply.text


@pytest.mark.parametrize(
    ("title", "shown"), [("Pump guide.PDF", "Pump guide"), ("Node.js",) * 2, ("Release 2.1",) * 2]
)
def test_a_title_loses_the_extension_of_a_file(plugin, title, shown):
    assert result(plugin, "chunk", input_text="Hello.", title=title)[0].split("\n")[0] == shown


@pytest.mark.parametrize("kind", ["PDF", "PNG"])
def test_a_scan_needs_a_model(plugin, upload, kind):
    message = error(plugin, "chunk", file=upload(f"scan.{kind}", scan(1, kind)))
    assert "vision_model" in message
    assert "pip install" not in message


@pytest.mark.parametrize("tool", NATIVE)
def test_a_model_reads_a_scan(plugin, upload, tool):
    with seeing(plugin, lambda _: f"<think>A timetable.</think>\n```markdown\n{PAGE}\n```"):
        found = str(result(plugin, tool, file=upload("scan.pdf", scan()), vision_model=VISION))
    assert "north quay" in found
    assert "timetable" not in found
    assert "```" not in found


def test_pages_go_four_at_once_and_come_back_in_order(plugin, upload):
    together, open_now, most = threading.Barrier(4, timeout=30), [], []

    def see(jpeg):
        open_now.append(jpeg)
        together.wait()
        most.append(len(open_now))
        time.sleep(0.05)
        open_now.remove(jpeg)
        return (
            "**NO_TEXT**" if (number := page_number(jpeg)) == 3 else f"Sheet {'x' * number} is dry."
        )

    with seeing(plugin, see):
        (text,) = result(plugin, "chunk", file=upload("a.pdf", scan(8)), vision_model=VISION)
    assert [len(word) for word in text.split() if word[0] == "x"] == [1, 2, 4, 5, 6, 7, 8]
    assert "NO_TEXT" not in text
    assert max(most) == 4


def test_a_file_with_text_costs_no_call(plugin, upload):
    asked = []
    with seeing(plugin, asked.append):
        assert result(plugin, "chunk", file=upload("a.pdf", files.manual()), vision_model=VISION)
    assert asked == []


def test_a_picture_of_noise_stays_within_a_line(plugin, upload):
    bits = Image.frombytes("RGB", (1700, 1700), random.Random(1).randbytes(3 * 1700**2))
    bits.point(lambda value: 255 * (value > 127)).save(data := io.BytesIO(), "PNG")
    with seeing(plugin, lambda jpeg: f"It has {len(jpeg)} bytes."):
        file = upload("noise.png", data.getvalue())
        (text,) = result(plugin, "chunk", file=file, vision_model=VISION)
    assert int(text.split()[-2]) <= 2_500_000


def test_a_rate_limit_is_waited_out_and_a_lasting_error_fails(plugin, upload):
    errors = ["429 Too Many Requests"]

    def see(_):
        if errors:
            raise ProviderError(errors.pop())
        return PAGE

    asked = {"file": upload("scan.pdf", scan()), "vision_model": VISION}
    with seeing(plugin, see):
        assert "north quay" in result(plugin, "chunk", **asked)[0]
        errors += ["no such model"] * 3
        assert "the vision_model eyes failed: no such model" in error(plugin, "chunk", **asked)
    with seeing(plugin, lambda _: (PAGE, "length")):
        assert "raise its maximum tokens" in error(plugin, "chunk", **asked)
    wrong = asked | {"vision_model": VISION | {"model_type": "rerank"}}
    assert "vision_model must be" in error(plugin, "chunk", **wrong)


def test_a_long_scan_is_told_how_many_pages_fit(altered, upload):
    released, asked = threading.Event(), []

    def see(jpeg):
        asked.append(jpeg)
        return PAGE if len(asked) <= 3 or released.wait(60) else ""

    with altered("retries", "CALL_SECONDS = 580", "CALL_SECONDS = 8") as host:
        host.see = see
        reply = call(host, "chunk", file=upload("long.pdf", scan(12)), vision_model=VISION)
    assert "long.pdf has 12 pages or pictures for the vision_model eyes, and about 3" in reply.error


def child_of(host):
    for _ in range(3000):
        if children := psutil.Process(host.process.pid).children():
            return children[0]
        time.sleep(0.005)
    raise AssertionError("no child was started")


def test_a_killed_child_fails_its_own_call_alone(plugin, upload):
    long = upload("long.pdf", files.pdf(*[[files.BODY] * 50] * 1500))
    with ThreadPoolExecutor(1) as threads:
        doomed = threads.submit(call, plugin, "chunk", file=long)
        (child := child_of(plugin)).suspend()
        assert result(plugin, "chunk", file=upload("care.docx", files.docx()))
        child.kill()
        assert doomed.result().error == "long.pdf: the process that converted it failed (Killed)"


def test_a_child_that_hangs_is_ended_with_its_call(altered, upload):
    file = upload("long.pdf", files.pdf(*[[files.BODY] * 50] * 1500))
    with altered("retries", "CALL_SECONDS = 580", "CALL_SECONDS = 1") as host:
        assert "not converted in this call's time" in call(host, "chunk", file=file).error
        assert psutil.Process(host.process.pid).children() == []


def test_a_large_sheet_moves_to_a_larger_lane_and_a_huge_one_is_refused(altered, upload):
    def sheet(rows):
        return upload("stock.xlsx", files.xlsx(Stock=[[*range(n, n + 10)] for n in range(rows)]))

    with altered("converting", "256 * MIB, 256 * MIB, 1152", "20 * MIB, 100") as host:
        assert result(host, "chunk", file=sheet(100))
        assert "takes over 100 MiB of memory" in error(host, "chunk", file=sheet(12_000))


@pytest.mark.parametrize("is_taken", [False, True])
def test_a_child_is_run_again_only_if_the_larger_lane_is_taken(monkeypatch, tmp_path, is_taken):
    from tools.support import child, converting
    from tools.support.retries import Deadline

    small, large = converting.MIB, max(converting.LANES)
    free, fitted, fits = [small] if is_taken else [small, large], [], converting._fits

    def watch(*arguments):
        fitted.append(fits(*arguments))
        if not fitted[-1]:
            free.append(large)  # The other call has ended.
        return fitted[-1]

    monkeypatch.setattr(converting, "_free", free)
    monkeypatch.setattr(converting, "_fits", watch)
    (tmp_path / child.FILE).write_bytes(files.docx())
    converting.convert(tmp_path, child.Order("care.docx", ""), Deadline())
    assert files.BODY in converting.outcome(tmp_path).text
    assert fitted == [False] * is_taken + [True]
    assert sorted(free) == [small, large]


def test_the_manifest_declares_the_memory_of_the_children(unpacked):
    from tools.support.converting import LANES, MIB

    declared = yaml.safe_load((unpacked / "manifest.yaml").read_text())["resource"]["memory"]
    assert declared >= sum(LANES) + 384 * MIB


def test_no_file_is_left_behind(unpacked, plugin_python, upload, tmp_path):
    with closing(Host(unpacked, plugin_python, {"TMPDIR": str(tmp_path)})) as host:
        host.see = lambda _: " ".join(path.name for path in tmp_path.iterdir())
        (text,) = result(host, "chunk", file=upload("a.pdf", scan()), vision_model=VISION)
        assert "seamcut-" in text
        assert error(host, "chunk", file=upload("b.pdf", scan()))
    assert [*tmp_path.iterdir()] == []


@pytest.mark.parametrize("tool", ["chunk", "chunk_parent_child"])
def test_each_row_of_a_sheet_can_be_a_chunk(plugin, upload, tool):
    file = upload("stock.xlsx", files.xlsx(Stock=[["Part", "Count"], ["Bolt", 4], ["Nut", 5]]))
    found = result(plugin, tool, file=file, chunk_per_row=True)
    texts = (
        found if tool == "chunk" else [p["parent_content"] for p in found["parent_child_chunks"]]
    )
    head = "Stock\n\n| Part | Count |\n|---|---|\n"
    assert texts == [f"{head}| Bolt | 4 |", f"{head}| Nut | 5 |"]
