"""Tell a loss from a tie, by a paired interval."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from seamcut.tune.noise import Interval


def is_tie(gap: Interval) -> bool:
    return gap.low <= 0 <= gap.high


def not_won(contest: str, gaps: Mapping[str, Interval]) -> Iterator[str]:
    """Yield a sentence for the losses, and one for the ties. A gap is our recall less a peer's."""
    if lost := [f"{peer} (by {-gap.mean:.3f})" for peer, gap in gaps.items() if gap.high < 0]:
        yield f"{contest} lose to {'; '.join(lost)}."
    if tied := [peer for peer, gap in gaps.items() if is_tie(gap)]:
        yield f"{contest} tie with {'; '.join(tied)}."
