"""Read from a model's sentence-transformers files how it makes one vector of a text."""

from __future__ import annotations

import logging
import posixpath
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from seamcut.search.model_files import settings, unloadable

# Each takes the vectors of the tokens, and their positions counted from 1.
POOLINGS: dict[str, Callable[[Any, Any], Any]] = {
    "cls": lambda states, _: states[0],
    "max": lambda states, _: states.max(axis=0),
    "mean": lambda states, _: states.mean(axis=0),
    "mean_sqrt_len_tokens": lambda states, _: states.sum(axis=0) / len(states) ** 0.5,
    "weightedmean": lambda states, positions: np.average(states, axis=0, weights=positions),
    "lasttoken": lambda states, _: states[-1],
}
_OLD_NAMES = {
    "cls_token": "cls",
    "max_tokens": "max",
    "mean_tokens": "mean",
    "weightedmean_tokens": "weightedmean",
}
_FINISHED = "sentence_embedding"  # An export's output that has been through every module.
_CONFIG = "config_sentence_transformers.json"
_USUAL_LENGTH = 512  # tokens, for a model that states none
_UNSET = 10**9  # Transformers writes about 1e30 for a length that was never set.
# These number their tokens from 2, so 514 positions hold 512 tokens.
_COUNT_FROM_TWO = ("roberta", "xlm-roberta", "xlm-roberta-xl", "camembert", "mpnet")


class Recipe(NamedTuple):
    output: str  # of the ONNX export
    poolings: list[str]  # Their vectors are joined end to end.
    pools_prompt: bool
    query_prompt: str
    document_prompt: str
    lower_case: bool
    dimensions: int | None


def read_recipe(name: str, outputs: dict[str, Sequence[object]]) -> Recipe:
    """Return the model's recipe, or refuse one that cannot be followed.

    `outputs` holds the shape of each output of its export.
    """
    output = _FINISHED if _FINISHED in outputs else next(iter(outputs))
    is_pooled = output == _FINISHED or len(outputs[output]) == 2
    pooling = _pooling_settings(name, output == _FINISHED)
    if not pooling and not is_pooled:
        message = "%s: its files name no pooling, so the vectors of its tokens are averaged"
        logging.getLogger(__name__).warning(message, name)
    config = settings(name, _CONFIG)
    query, document = _prompts(name, config)
    pools_prompt = bool(pooling.get("include_prompt", True)) or not (query or document)
    if is_pooled and not pools_prompt:
        raise unloadable(name, "its export pools the prompt, which include_prompt forbids")
    lower_case = bool(settings(name, "sentence_bert_config.json").get("do_lower_case"))
    modes, dimensions = _modes(name, pooling), _stated(config, "truncate_dim")
    return Recipe(output, modes, pools_prompt, query, document, lower_case, dimensions)


def _pooling_settings(name: str, is_finished: bool) -> Any:
    """Return the pooling module's settings. Refuse a module that the export leaves undone."""
    found = None
    for module in settings(name, "modules.json", list):
        if not isinstance(module, dict):
            raise unloadable(name, "modules.json holds no list of modules")
        kind = str(module.get("type")).rpartition(".")[2]
        if kind == "Pooling":
            file = posixpath.join(str(module.get("path", "")), "config.json")
            if not (found := settings(name, file)) and not is_finished:
                raise unloadable(name, f"modules.json names {file}, which is missing or empty")
        elif kind not in ("Transformer", "Normalize") and not is_finished:
            why = f"seamcut cannot run its module {kind}; export it with the output {_FINISHED}"
            raise unloadable(name, why)
    return settings(name, "1_Pooling/config.json") if found is None else found


def _modes(name: str, pooling: dict[str, Any]) -> list[str]:
    """Return the poolings that `pooling_mode` names, or else the older keys, one for each mode."""
    flags = [key for key in pooling if key.startswith("pooling_mode_") and pooling[key]]
    older = [_OLD_NAMES.get(key, key) for key in (f.removeprefix("pooling_mode_") for f in flags)]
    named = pooling.get("pooling_mode") or older or "mean"
    modes = [*map(str, named if isinstance(named, list) else [named])]
    if unknown := [mode for mode in modes if mode not in POOLINGS]:
        raise unloadable(name, f"its pooling {unknown[0]} is not one of {', '.join(POOLINGS)}")
    return modes


def _prompts(name: str, config: dict[str, Any]) -> tuple[str, str]:
    """Return what goes before a question, and what before a document."""
    prompts, default = config.get("prompts") or {}, str(config.get("default_prompt_name"))
    if not isinstance(prompts, dict) or not all(
        isinstance(p, str | None) for p in prompts.values()
    ):
        raise unloadable(name, f"the prompts in {_CONFIG} are not texts by name")
    query, document = (
        next(filter(None, map(prompts.get, [*names, default])), "")
        for names in (["query"], ["document", "passage", "corpus"])
    )
    if not (query or document) and (others := [key for key in prompts if prompts[key]]):
        why = f"it is not clear which of its prompts ({', '.join(others)}) is for questions"
        raise unloadable(name, f"{why}; in a copy's {_CONFIG}, name them query and document")
    return query, document


def _stated(found: dict[str, Any], key: str) -> int | None:
    value = found.get(key)
    return value if type(value) is int and 0 < value < _UNSET else None


def read_length(name: str, asked: int | None) -> int:
    """Return how many tokens the model reads, the special ones included."""
    config = settings(name, "config.json")
    positions = _stated(config, "max_position_embeddings") or _stated(config, "n_positions")
    if positions and config.get("model_type") in _COUNT_FROM_TWO:
        positions -= 2
    length = (
        asked
        or _stated(settings(name, "sentence_bert_config.json"), "max_seq_length")
        or _stated(settings(name, "tokenizer_config.json"), "model_max_length")
        or positions
        or _USUAL_LENGTH
    )
    return min(length, positions or length)
