import shutil

import pytest

from seamcut.cli import main


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    if not (path := next(found, None)):
        pytest.skip("needs chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a document's page. No page may raise an error or ask for another resource."""
    faults, output = [], tmp_path / "page.html"
    contexts = []

    def show(text, *flags, name="guide.md", **options):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        assert main(["preview", str(tmp_path / name), "-o", str(output), *map(str, flags)]) == 0
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: request.url == output.as_uri() or faults.append(request))
        page.goto(output.as_uri())
        return page

    yield show
    for context in contexts:
        context.close()
    assert faults == []
