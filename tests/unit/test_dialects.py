"""MkDocs, Docusaurus, Obsidian, GitHub, Hugo and LaTeX."""

import pytest

from tests.unit.support import (
    EN,
    EN2,
    EN3,
    RU,
    RU2,
    ZH,
    ZH2,
    assert_stays_whole,
    assert_whole,
    cut,
    doc,
    embedded,
    holder,
    sizes,
)

ONE, TWO = "Shut the main valve first.", "Then drain the lower pipe."
BODY = f"{ONE}\n\n{TWO}"
INDENTED = f"    {ONE}\n\n    {TWO}"
CODE = "```sh\n# close it\nvalve shut\n\nvalve drain\n```"

CONTAINERS = {
    "admonition": f'!!! warning "Frost"\n\n{INDENTED}',
    "admonition, tight": f"!!! note\n{INDENTED}",
    "admonition, russian": '!!! warning "Мороз"\n\n    Закройте кран.\n\n    Слейте воду.',
    "admonition, chinese": '!!! tip "防冻"\n\n\t先关闭总阀。\n\n\t再排空下方的水管。',
    "collapsible": f'???+ tip "Frost"\n\n{INDENTED}',
    "admonition with a list": f"!!! note\n\n    {ONE}\n\n    - Upper pipe\n    - Lower pipe",
    "admonition with code": '!!! example "Frost"\n\n    ```sh\n    shut\n    ```\n\n    Done.',
    "pymdown block": f"/// warning | Frost\n\n{BODY}\n\n///",
    "colons": f":::warning\n\n{BODY}\n\n:::",
    "colons with a title": f":::tip[防冻]\n{BODY}\n:::",
    "vitepress": f"::: details Frost\n{BODY}\n:::",
    "pandoc": f"::: {{.callout-note}}\n{BODY}\n:::",
    "quarto with a heading": f"::: {{.callout-note}}\n## Frost\n\n{BODY}\n:::",
    "nested colons": f"::::note\n\n{ONE}\n\n:::danger\n\n{TWO}\n\n:::\n\nDone.\n\n::::",
    "component": f'<Callout type="warning">\n\n{BODY}\n\n</Callout>',
    "component, indented": f"<Warning>\n  {ONE}\n\n  {TWO}\n</Warning>",
    "component, long tag": f'<Card\n  title="Frost"\n  icon="snow"\n>\n\n{BODY}\n\n</Card>',
    "component with code": f'<Step title="Frost">\n{ONE}\n{CODE}\n\n{TWO}\n</Step>',
    "gitbook": f'{{% hint style="warning" %}}\n{BODY}\n{{% endhint %}}',
    "hugo": f"{{{{< notice warning >}}}}\n{BODY}\n{{{{< /notice >}}}}",
    "github": f"> [!WARNING]\n> {ONE}\n>\n> {TWO}",
    "obsidian": f"> [!faq]- Мороз?\n> {ONE}\n>\n> > [!note]\n> > {TWO}",
    "callout with a list": f"> [!todo] 防冻\n> {ONE}\n> - 上管\n> - 下管\n>\n> {TWO}",
    "details": f"<details>\n<summary>Frost</summary>\n\n{BODY}\n\n</details>",
    "details on one line": f"<details open><summary><b>防冻</b></summary>\n\n{BODY}\n</details>",
    "details with code": f"<details>\n\n<summary>Frost</summary>\n\n{CODE}\n\n{TWO}\n\n</details>",
    "details, heading": f"<details>\n<summary>Frost</summary>\n\n### How\n\n{BODY}\n</details>",
    "definition": f"Frost guard\n:   {ONE}\n\n    {TWO}",
    "footnote": f"[^frost]: {ONE}\n\n    {TWO}",
    "quotation": f"> {ONE}\n>\n> {TWO}\n>\n> — The head gardener",
}


@pytest.mark.parametrize("form", CONTAINERS)
def test_a_container_that_fits_stays_whole(form):
    assert_stays_whole(CONTAINERS[form], (f"# Pipes\n\n{EN}", EN2))
    assert_stays_whole(CONTAINERS[form], (f"# 水管\n\n{ZH}", ZH2))


@pytest.mark.parametrize(
    ("opener", "prefix", "closer"),
    [
        ('!!! note "Frost"\n', "    ", ""),
        (":::note Frost\n", "", ":::"),
        ("> [!note] Frost", "> ", ""),
        ("<details>\n<summary>Frost</summary>\n", "", "</details>"),
        ('<Note title="Frost">\n', "", "</Note>"),
    ],
)
def test_a_container_too_large_is_cut_between_paragraphs_and_keeps_its_label(
    opener, prefix, closer
):
    body = f"\n{prefix}\n".join(prefix + text for text in (EN, EN2, EN3))
    text = doc(RU, f"{opener}\n{body}", closer, RU2)
    for size in sizes(230, 480):
        chunks = cut(text, size)
        assert max(chunk.size for chunk in chunks) <= size
        assert "Frost" in holder(chunks, EN).content, size
        assert holder(chunks, EN3).content.count(closer), size


STEPS = {
    "Linux": "apt install vent",
    "Windows": "winget install vent",
    "macOS": "brew install vent",
}
TABS = {
    "mkdocs": ("", '=== "{0}"\n\n    Open a shell.\n\n    ```sh\n    {1}\n    ```', ""),
    "docusaurus": (
        "<Tabs>",
        '<TabItem value="{0}">\n\nOpen a shell.\n\n```sh\n{1}\n```\n\n</TabItem>',
        "</Tabs>",
    ),
    "mintlify": (
        "<Tabs>",
        '  <Tab title="{0}">\n    Open a shell.\n\n    ```sh\n    {1}\n    ```\n  </Tab>',
        "</Tabs>",
    ),
    "myst": ("::::{tab-set}", ":::{{tab-item}} {0}\nOpen a shell.\n\n```sh\n{1}\n```\n:::", "::::"),
    "gitbook": (
        "{% tabs %}",
        '{{% tab title="{0}" %}}\nOpen a shell.\n\n```sh\n{1}\n```\n{{% endtab %}}',
        "{% endtabs %}",
    ),
    "bold labels": ("", "**{0}**\n\n```sh\n{1}\n```", ""),
}


@pytest.mark.parametrize("form", TABS)
def test_each_tab_keeps_its_label_with_its_commands(form):
    opener, tab, closer = TABS[form]
    tabs = [tab.format(*step) for step in STEPS.items()]
    text = doc(*filter(None, (EN, opener, *tabs, closer, EN2)))
    assert_whole(text, [tab.strip() for tab in tabs], least=len(tabs[1]) + 20)


@pytest.mark.parametrize(
    "wrapper",
    ["!!! note\n\n{indented}", "<Tab>\n{code}\n</Tab>", "<details>\n{code}\n</details>"],
)
def test_code_in_a_container_is_code(wrapper):
    indented = "\n".join(f"    {line}" if line else "" for line in CODE.split("\n"))
    text = doc("# Pipes", EN, wrapper.format(code=CODE, indented=indented), EN2)
    assert_whole(text, [indented.strip() if "indented" in wrapper else CODE], least=30)
    assert holder(cut(text, 200), EN2).metadata["header_path"] == "/Pipes"


FORMULAS = {
    "dollars": "$$\nh = a\n+ b. C\n\n- c\n$$",
    "dollars with text": "$$h = a\n+ b \\cdot c\n- d \\tag{2}$$",
    "one line": "$$ h = a + b + c + d + e + f + g + i + j + k + l $$",
    "brackets": "\\[\nh = a + b + c + d\n+ e + f + g\n- i + j + k\n\\]",
    "brackets on one line": "\\[h = a + b + c + d + e + f + g + i + j + k + l\\]",
    "equation": "\\begin{equation}\nh = a\n+ b\n\n- c\n\\end{equation}",
    "starred": "\\begin{align*}\nh &= a \\\\\n- b &= c\n\\end{align*}",
    "matrix": "\\begin{pmatrix}\n1 & 2 \\\\\n- 3 & 4\n\\end{pmatrix}",
    "nested": "\\begin{equation}\n\\begin{split}\nh\n=\na\n\\end{split}\n\\end{equation}",
    "an equals sign alone": "$$\n\\mathrm{heat}\n=\n\\mathrm{sun} - \\mathrm{loss}\n$$",
    "quoted": "> $$\n> h = a + b + c + d\n> - e + f + g + i\n> $$",
}


@pytest.mark.parametrize("gap", ["\n\n", "\n"], ids=["apart", "tight"])
@pytest.mark.parametrize("form", FORMULAS)
def test_a_formula_stays_whole_at_any_size(form, gap):
    text = gap.join([ZH, FORMULAS[form], ZH2])
    assert_whole(text, [FORMULAS[form]], least=20)
    assert all(chunk.heading is None for chunk in cut(text, 60))


def test_prices_are_no_formula():
    text = doc("$$ marks the dear shops.", EN, EN2, "The dearest get $$ too.", EN3)
    assert max(chunk.size for chunk in cut(text, 200)) <= 200


FRONT_MATTER = {
    "yaml": "---\n# draft\ntitle: Уход за теплицей\ntags:\n  - garden\n---",
    "quoted": '---\nlayout: post\ntitle: "Уход за теплицей" # short\n---',
    "folded": "---\ntitle: >-\n  Уход за\n  теплицей\n---",
    "dots": "---\ntitle: Уход за теплицей\n...",
    "toml": "+++\n# draft\ntitle = 'Уход за теплицей'\n\n[extra]\ntoc = true\n+++",
    "nested title first": "---\nseo:\n  title: Other\ntitle: Уход за теплицей\n---",
    "marked": "\ufeff---\r\ntitle: Уход за теплицей\r\n---",
    "russian key first": "---\nавтор: Анна\ntitle: Уход за теплицей\n---",
}


@pytest.mark.parametrize("form", FRONT_MATTER)
def test_a_front_matter_title_heads_the_breadcrumb_until_an_h1(form):
    chunks = cut(doc(FRONT_MATTER[form], RU, "## Рассада", RU2, "# Compost", EN3), 190)
    text = holder(chunks, RU2).text_for_embedding
    assert 0 <= text.find("Уход за теплицей") < text.find("Рассада")
    assert "Уход" not in holder(chunks, EN3).text_for_embedding
    assert {chunk.heading for chunk in chunks} <= {None, "Рассада", "Compost"}


def test_a_rule_at_the_top_is_no_front_matter():
    assert EN in embedded(doc("---", EN, "---", EN2))


@pytest.mark.parametrize(
    ("source", "title"),
    [
        ("**Полив** и _уход_", "Полив и уход"),
        ("[[Beds#North|North beds]]", "North beds"),
        ("[[North beds]]", "North beds"),
        ("Vents {#vents}", "Vents"),
        ("通风 { #vents .wide }", "通风"),
        ("Vents {/* #vents */}", "Vents"),
        ("Vents \\{#vents}", "Vents"),
        ("Vents ##", "Vents"),
        ("F# and C#", "F# and C#"),
        ("`__init__` and snake_case_name", "__init__ and snake_case_name"),
        ("Heat &amp; light", "Heat & light"),
        ("2\\. Beds", "2. Beds"),
        ('<a id="v"></a>Vents', "Vents"),
        ('Vents[¶](#vents "Permanent link")', "Vents"),
        ("Vents[\u200b](#vents)", "Vents"),
        ("Vents[^1]", "Vents"),
        ("[1.4.0] - 2024-05-01", "[1.4.0] - 2024-05-01"),
        ("[Vents][vent-page]", "Vents"),
        ("The `Vec<T>` type", "The Vec<T> type"),
        ("GET /beds/{id}", "GET /beds/{id}"),
    ],
)
def test_a_title_is_the_words_that_a_reader_sees(source, title):
    chunk = cut(doc(f"## {source}", EN, "[vent-page]: vents.md"), 400)[0]
    assert chunk.metadata["section_path"] == [title]
    assert chunk.metadata["header_path"] == "/" + title.replace("/", "∕")


@pytest.mark.parametrize(
    "block",
    [
        "#garden #春",
        "#1 in the county",
        "####### Seven",
        "    # indented code",
        "> # quoted",
        "- # in a list",
        "\\# escaped",
        "<!--\n# hidden\n\n# too\n-->",
        "<pre>\n\n# shown as code\n</pre>",
        "~~~\n```\n# inner\n```\n~~~",
        "`````md\n````\n# inner\n````\n`````",
        "1. Run:\n   ```\n   # comment\n   ```",
        "| a |\n---\n| b |",
    ],
)
def test_what_only_looks_like_a_heading_changes_no_path(block):
    assert holder(cut(doc("# Top", EN, block, EN2), 200), EN2).metadata["header_path"] == "/Top"


def test_a_skipped_level_and_a_shallower_heading():
    chunks = cut(doc("## 甲", ZH, "##### 乙", ZH2, "### 丙", RU2[:80], "# 丁", EN3[:70]), 100)
    found = [chunk.metadata["header_path"] for chunk in chunks]
    assert found == ["/甲", "/甲/乙", "/甲/丙", "/丁"]


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_line_ends_and_a_byte_order_mark_change_nothing(line_end):
    text = doc("Теплица\n===", RU, *CONTAINERS.values(), "温室\n---", ZH, FORMULAS["dollars"])
    saved = "\ufeff" + text.replace("\n", line_end)
    for plain, other in zip(cut(text, 150), cut(saved, 150), strict=True):
        assert (other.content, other.metadata) == (plain.content, plain.metadata)
        assert (other.start_line, other.end_line) == (plain.start_line, plain.end_line)
        assert saved[other.start_offset : other.end_offset].replace(line_end, "\n") == plain.content


def test_what_is_indented_in_a_component_is_markdown():
    code = CODE.replace("\n", "\n    ")
    text = f'<Tabs>\n  <Tab title="Linux">\n\n    {EN}\n\n    {code}\n  </Tab>\n</Tabs>'
    assert_whole(text, [code], least=30)
    assert holder(cut(text, 100), "Misting").content.endswith(".")


@pytest.mark.parametrize("marks", ["== {} ==", " == {} == "])
def test_a_wiki_heading_opens_a_section(marks):
    chunks = cut(f"= Garden =\n{EN}\n{marks.format('Frost')}\n{EN2}\n", 200)
    assert [chunk.metadata["header_path"] for chunk in chunks] == ["/Garden", "/Garden/Frost"]


@pytest.mark.parametrize(
    "line", ["==marked==", "== Frost =", "= a = b =", "= = a = =", "x == y =="]
)
def test_other_lines_with_equals_signs_are_no_headings(line):
    assert all(chunk.heading is None for chunk in cut(doc(EN, line, EN2), 200))


def test_the_escapes_of_a_quoted_title_are_read():
    title = r'"Caf\xE9\t\"\u041C\u0438\u0440\" \U0001F41D"'
    last = cut(doc(f"---\ntitle: {title}\n---", EN, EN2), 200)[-1]
    assert last.text_for_embedding.startswith('Café "Мир" 🐝\n')
