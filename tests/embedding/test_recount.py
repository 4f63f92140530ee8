import pytest

from scripts.recount_tokens import LIMITS, check, faults
from seamcut import Chunk
from tests.embedding.models import BPE, UNIGRAM, WORDPIECE
from tests.embedding.samples import GUIDE, IMAGE

DOCUMENTS = {
    "guide": GUIDE * 20,
    "long titles": f"# {'outer ' * 200}\n\n## {'inner ' * 90}\n\n{'A sentence. ' * 300}",
    "table": "# T\n\n| name | price |\n|-|-|\n" + "| Widget 3000 | 1,234.56 |\n" * 200,
    "wide table": "|" + " head |" * 200 + "\n|" + "-|" * 200 + ("\n|" + " cell |" * 200) * 3,
    "code": "```python\n" + "def f(x):\n    return x ** 2\n\n" * 150 + "```\n",
    "no spaces": "切分文档" * 500 + "👩‍👩‍👧" * 300 + "q7" * 2000,
    "one grapheme": "e" + "\u0301" * 2000,
    "grows when normalised": "ﷺ㍿" * 400,
    "special tokens": "[SEP]<s></s><|endoftext|>" * 200,
    "damaged": "half \ud83d and \0 and \r\n" * 300,
    "image": f"Before.\n\n{IMAGE}\n\nAfter.",
}


@pytest.mark.parametrize("model", [WORDPIECE, BPE, UNIGRAM])
def test_no_chunk_is_over_its_limit_and_no_text_is_lost(model):
    for limit in LIMITS:
        counts, found = check(DOCUMENTS, model, limit)
        assert found == []
        assert max(counts) > 0.9 * limit


def test_the_check_can_fail():
    assert [*faults("a b", [Chunk("a", 1, 1)], [9], 8)] == [
        "chunk 0 has 9 tokens",
        "the chunks do not add up to the text",
    ]
