"""Write the results of tuning as a YAML file of settings, with the evidence in its comments."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Sequence

import yaml

from seamcut.tune.noise import difference, mean_interval, within_noise
from seamcut.tune.score import Recalls
from seamcut.tune.trials import Trial

Result = tuple[Trial, Recalls]
_WIDTH = 94


def as_config_file(results: Sequence[Result], about: str) -> str:
    """Return the file for `results`, the current settings first. Of equals, the earlier wins."""
    ranked = sorted(results, key=lambda result: -round(result[1].mean(), 9))
    noisy = [within_noise(recalls, ranked[0][1]) for _, recalls in ranked]
    chosen = next(candidate for candidate, _ in ranked if not candidate.has_parents)
    lines = [*textwrap.wrap(about, _WIDTH), "", *_table(ranked, noisy), ""]
    for sentence in _verdict(results[0], ranked, noisy, chosen):
        lines += textwrap.wrap(sentence, _WIDTH)
    comments = "".join(f"# {line}".rstrip() + "\n" for line in lines)
    return comments + yaml.safe_dump(chosen.settings, sort_keys=False, allow_unicode=True)


def _table(ranked: Sequence[Result], noisy: Sequence[bool]) -> Iterator[str]:
    width = max(len(candidate.label) for candidate, _ in ranked)
    yield f"{'settings':{width}}  recall  95% interval  against the best"
    for place, ((candidate, recalls), noise) in enumerate(zip(ranked, noisy, strict=True)):
        mean, low, high = mean_interval(recalls)
        gap = difference(recalls, ranked[0][1])
        behind = f"{gap.mean:+.3f} ({gap.low:+.2f} to {gap.high:+.2f}){' within noise' * noise}"
        against = behind if place else "best"
        yield f"{candidate.label:{width}}  {mean:6.3f}  {low:.2f} to {high:.2f}  {against}"


def _verdict(
    current: Result, ranked: Sequence[Result], noisy: Sequence[bool], chosen: Trial
) -> Iterator[str]:
    best, recalls = ranked[0]
    others, close = len(ranked) - 1, sum(noisy) - 1
    yield f"Best: {best.label}."
    if close == others:
        yield "All differences are within noise: these questions cannot tell the settings apart."
    elif close:
        yield f"{close} of the {others} others are within noise of it, and may be as good."
    else:
        yield "It is ahead of every other by more than noise."
    if best is not current[0] and close < others:
        size = "within" if within_noise(recalls, current[1]) else "more than"
        gain = recalls.mean() - current[1].mean()
        yield f"Its gain of {gain:.3f} over the current settings is {size} noise."
    if best is not chosen:
        arguments = ", ".join(f"{key}={value!r}" for key, value in best.arguments.items())
        counted = best.base.get("tokenizer") or best.base.get("embedding_set_id")
        yield (
            f"To use it, give {arguments}{' and your tokenizer' if counted else ''} to "
            "chunk_parent_child, to its Dify tool or, as flags, to seamcut parent-child."
        )
        yield f"Below are the best settings for plain chunks: {chosen.label}."
