import re

import pytest

from seamcut import ChunkerConfig, ChunkingMode, chunk_markdown
from tests.unit.support import EN, EN2, EN3, assert_whole, contents, cut, doc, holder

STRATEGIES = [mode.value for mode in ChunkingMode if mode != "semantic"]


def rules(**patterns):
    return [{"pattern": pattern, "action": action} for action, pattern in patterns.items()]


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("gap", ["\n\n", "\n", "\r\n"])
def test_split_before_starts_a_chunk_however_small(strategy, gap):
    records = [f"Запись {n}: полито." for n in range(4)]
    custom = rules(split_before=r"^Запись \d+")
    chunks = cut(gap.join(records), 1000, custom_rules=custom, strategy_override=strategy)
    assert contents(chunks) == records


def test_split_before_works_inside_a_line():
    chunks = cut("第一条浇水。第二条除草。", 100, custom_rules=rules(split_before="第.条"))
    assert contents(chunks) == ["第一条浇水。", "第二条除草。"]


def test_a_pattern_that_matches_no_text_still_marks_a_place():
    chunks = cut("Sow. Weed. Rest.", 100, custom_rules=rules(split_before="(?=Weed)"))
    assert contents(chunks) == ["Sow.", "Weed. Rest."]


def test_split_before_does_not_cut_a_code_block():
    code = "```\nStep one\nStep two\n```"
    assert holder(cut(doc(EN, code), 1000, custom_rules=rules(split_before="^Step")), code)


@pytest.mark.parametrize("strategy", sorted({*STRATEGIES} - {"fixed_size", "markdown_header"}))
def test_keep_together_holds_across_paragraphs_and_headings(strategy):
    kept = f"BEGIN\n\n{EN2}\n\n## Inside\n\n{EN3}\n\nEND"
    custom = rules(keep_together="(?s)BEGIN.*?END")
    assert_whole(
        doc("# Top", EN, kept, EN), [kept], custom_rules=custom, strategy_override=strategy
    )


def test_a_match_too_large_is_oversize_unless_the_limit_is_hard():
    text, custom = doc(EN, EN2), rules(keep_together="Seedlings.*")
    assert holder(cut(text, 100, custom_rules=custom), EN2).is_oversize
    assert not any(c.is_oversize for c in cut(text, 100, custom_rules=custom, hard_limit=True))


def test_a_rule_that_never_matches_changes_nothing():
    custom = rules(split_before="^Nowhere", keep_together="z{5}")
    assert cut(doc(EN, EN2), 100, custom_rules=custom) == cut(doc(EN, EN2), 100)


@pytest.mark.parametrize("pattern", ["(open", "[z-a]", "*x", "((a{999}){999}){999}"])
def test_a_bad_pattern_is_named(pattern):
    with pytest.raises(ValueError, match=f"custom_rules.*{re.escape(pattern)}"):
        ChunkerConfig(custom_rules=rules(split_before=pattern))


@pytest.mark.parametrize(
    "custom",
    [
        "^Step",
        ["^Step"],
        [{"pattern": "^Step"}],
        rules(split_after="^Step"),
        rules(split_before=""),
        rules(split_before=5),
    ],
    ids=str,
)
def test_a_malformed_rule_is_refused(custom):
    with pytest.raises(ValueError, match=r"custom_rules.* must be"):
        ChunkerConfig(custom_rules=custom)


def test_a_runaway_pattern_is_stopped_and_named():
    pattern = "(a|aa)+$"
    with pytest.raises(ValueError, match=re.escape(pattern)):
        chunk_markdown("a" * 200 + "!", ChunkerConfig(custom_rules=rules(keep_together=pattern)))
