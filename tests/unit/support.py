"""Model-written filler prose, and checks that hold a text to a promise at many sizes."""

import pytest

from seamcut import ChunkerConfig, chunk_markdown

EN = (
    "The greenhouse opens its roof vents when the air grows warm. Misting starts soon after and "
    "runs in short bursts. Both stop at dusk so that the leaves are dry before night."
)
EN2 = (
    "Seedlings move outdoors in the second week of May. They spend ten days in a cold frame "
    "first. A late frost sets the whole plan back by about a fortnight."
)
EN3 = (
    "Compost is turned once a month with a long fork. It is ready when it smells of woodland. "
    "Anything still coarse goes back on the newest heap."
)
RU = (
    "Теплица открывает форточки, когда воздух нагревается. Вскоре после этого включается полив. "
    "К вечеру всё выключается, чтобы листья успели высохнуть."
)
RU2 = (
    "Рассаду высаживают в середине мая. Перед этим её десять дней держат в парнике. "
    "Поздние заморозки сдвигают сроки на две недели."
)
ZH = (
    "温室在气温升高时自动打开顶窗。随后喷雾系统间歇运行，每次持续半分钟。"
    "傍晚两者都会停止，以便叶片在入夜前晾干。值班人员每天记录一次温度和湿度。"
)
ZH2 = (
    "幼苗在五月中旬移到室外。移栽之前要先在冷床中锻炼十天。"
    "如果遇到晚霜，整个计划大约推迟两周。补种的幼苗需要单独做好标记。"
)


def doc(*blocks):
    return "\n\n".join(blocks) + "\n"


def sized(size, **settings):
    defaults = {"min_chunk_size": max(size // 8, 1), "overlap_size": 0}
    return ChunkerConfig(max_chunk_size=size, **{**defaults, **settings})


def cut(text, size, **settings):
    """The chunks, which are checked to be exact slices that lose nothing."""
    chunks = chunk_markdown(text, sized(size, **settings))
    assert "".join("".join(contents(chunks)).split()) == "".join(text.lstrip("\ufeff").split())
    if settings.get("hard_limit"):
        assert max(chunk.size for chunk in chunks) <= size
    return chunks


def contents(chunks):
    return [chunk.content for chunk in chunks]


def holder(chunks, needle):
    found = [chunk for chunk in chunks if needle in chunk.content]
    assert len(found) == 1, f"{needle!r} is in {len(found)} of {contents(chunks)}"
    return found[0]


def sizes(least, most):
    """About forty sizes from `least` to `most`."""
    most = max(most, least + 40)
    return range(least, most, max((most - least) // 40, 1))


def assert_whole(text, units, least=None, **settings):
    """No unit is cut at any size from `least`, which by default just holds the longest."""
    assert all(unit in text for unit in units)
    swept, broken = sizes(least or max(map(len, units)) + 2, len(text)), []
    for size in swept:
        pieces = contents(cut(text, size, **settings))
        broken += [(size, u, pieces) for u in units if not any(u in p for p in pieces)][:1]
    if broken:
        size, unit, pieces = broken[0]
        where = "\n".join(f"  {p[:40]!r} ... {p[-40:]!r}" for p in pieces)
        failed = [size for size, _, _ in broken]
        pytest.fail(f"cut at the sizes {failed}; at {size}: {unit[:80]!r}\n{where}", pytrace=False)


def assert_stays_whole(unit, around=(EN, EN2), **settings):
    """Between two paragraphs, `unit` is never cut while it fits."""
    assert_whole(doc(around[0], unit, around[1]), [unit], **settings)


def embedded(text, **settings):
    """What is embedded for a text that fits in one chunk."""
    return "\n".join(chunk.text_for_embedding for chunk in cut(text, len(text) + 10, **settings))


def paths(titles, mark="#"):
    """The `section_path` of each of some headings on one level."""
    text = doc(*(f"{mark} {title}\n\n{n}: {EN}" for n, title in enumerate(titles, 100)))
    chunks = cut(text, 260)
    return [holder(chunks, f"{n}: ").metadata["section_path"] for n, _ in enumerate(titles, 100)]
