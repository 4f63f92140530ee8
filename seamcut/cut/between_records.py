"""Find seams between the records of JSON and YAML. They need no line ends."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

from seamcut.cut import ranks
from seamcut.cut.seams import MAX_INDENT, Seam, Seams
from seamcut.cut.window import Window
from seamcut.scan import Outline
from seamcut.scan.records import Records
from seamcut.scan.stops import is_stop
from seamcut.text import skip_whitespace, trim_end


def record_seam(seams: Seams, window: Window, records: Records, late: int) -> Seam | None:
    """Return the shallowest seam that cuts no member which fits in a chunk. None if a value must be
    cut.

    As with sections, a chunk that has its minimum does not leave the member that holds its start.
    """
    text, starts, ends, depths = seams.text, records.starts, records.ends, records.depths
    first = skip_whitespace(text, window.start)
    high = min(skip_whitespace(text, window.target_end), window.stop - 1)
    index = bisect_left(starts, first)
    is_at_member = index < len(starts) and starts[index] == first
    floor = depths[index - (not is_at_member)] if index else 0  # Shallower ends the chunk.
    best: list[int] = []  # The seams past the minimum that have the least depth.
    best_depth = 255
    early = 0  # The last seam short of the minimum.
    lead = window.start  # The last seam of all.
    while index < len(starts) and (cut := starts[index]) <= high:
        depth = depths[index]
        if cut > first and records.parents[index] != index - 1:  # A first member keeps its key.
            lead = cut
            if cut < window.min_end:
                floor, early = min(floor, depth), cut
            elif depth < floor:
                return ranks.ROW, trim_end(text, first, cut)
            elif depth < best_depth:
                best, best_depth = [cut], depth
            elif depth == best_depth:
                best.append(cut)
        if ends[index] <= high:
            index = bisect_left(starts, ends[index], index + 1)
        elif best or not _fits(text, window, lead, ends[index]):
            index += 1
        elif early:
            return ranks.ROW, trim_end(text, first, early)
        else:
            return _take(text, window, ends[index])
        if best and index < len(starts) and depths[index] > best_depth:
            break
    if not best:
        return _among_escapes(seams.outline, window)
    cut = min((cut for cut in reversed(best) if cut >= late), key=seams.checksum, default=best[-1])
    return ranks.ROW, trim_end(text, first, cut)


def _fits(text: str, window: Window, start: int, end: int) -> bool:
    """Say whether a chunk from `start`, with its indentation, has room up to `end`."""
    line = text.rfind("\n", max(start - MAX_INDENT - 1, window.start), start) + 1
    start = line if line and text[line:start].isspace() else start
    return trim_end(text, start, min(end, window.stop)) - start <= window.sizes.max


def _take(text: str, window: Window, end: int) -> Seam:
    """Take a member that passes the target. A window narrowed for a crumb has no good seam in
    it."""
    end = trim_end(text, window.start, min(end, window.stop))
    return (ranks.ROW, end) if end <= window.max_end else (ranks.STRONG_BOND, window.target_end)


def _among_escapes(outline: Outline, window: Window) -> Seam | None:
    r"""Find a seam inside a string. In a long string, `\n` ends a line and `\u3002` a sentence, and
    no escape is cut in two."""
    edges, low, high = outline.hidden, window.min_end, window.target_end
    last = bisect_right(edges, high)
    for index in range((last & ~1) - 1, bisect_left(edges, low) - 1, -2):
        seen = outline.stand_ins.get(edges[index - 1], "")
        if seen and (seen == "\n" or is_stop(seen)):
            return ranks.SENTENCE, edges[index]
    is_split = last % 2 and edges[last - 1] > window.start + MAX_INDENT
    return (ranks.WORD, edges[last - 1]) if is_split and " " not in outline.text[low:high] else None
