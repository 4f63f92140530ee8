"""Find the settings that retrieve best on your own documents and questions.

The output is a file for --config, with the table of results as its comments.
"""

from __future__ import annotations

import argparse
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from seamcut.cli.batch import Batch, add_quiet
from seamcut.cli.console import counted, positive, progress_bar, say, warnings_to
from seamcut.cli.files import add_paths
from seamcut.cli.output import add_output, open_output
from seamcut.cli.settings import add_encoding, add_retriever, add_settings, search_settings
from seamcut.cli.source import Source
from seamcut.document import Document
from seamcut.read.decoding import checked_encoding
from seamcut.text import with_lf

if TYPE_CHECKING:
    from seamcut.tune.score import Question, Recalls
    from seamcut.tune.trials import Trial

_STRATEGIES = "auto,paragraph,markdown_header,sentence,fixed_size,parent-child"
_TRIED_HERE = ("max_chunk_size", "min_chunk_size", "overlap_size", "strategy_override", "engine")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    add_encoding(parser)
    add_output(parser)
    add_quiet(parser)
    parser.set_defaults(jobs=1)  # For `Batch`: reading is the quick part.
    group = parser.add_argument_group("what to try")
    add = group.add_argument
    add(
        "--questions",
        required=True,
        metavar="FILE",
        help="CSV or JSON Lines, with the columns question and quotation",
    )
    add("--questions-encoding", default="auto", metavar="NAME", help="as --encoding, for that file")
    add(
        "--sizes",
        type=lambda text: [positive(size) for size in text.split(",")],
        metavar="N,N",
        help="(default: 300,500,1000,2000; with --max-tokens, it, a half and a quarter)",
    )
    add(
        "--strategies",
        type=lambda text: [name.strip() for name in text.split(",")],
        default=_STRATEGIES,
        metavar="NAME,NAME",
        help=f"(default: {_STRATEGIES.replace(',', ', ')}, which includes passage)",
    )
    add(
        "--budget",
        type=positive,
        default=4000,
        metavar="N",
        help="characters retrieved for each question (default: 4000)",
    )
    add_retriever(group)
    add_settings(parser, without=(*_TRIED_HERE, "title"))


def run(args: argparse.Namespace) -> int:
    from seamcut.tune.advice import as_config_file
    from seamcut.tune.questions import read_questions
    from seamcut.tune.trials import candidates

    given, settings = search_settings(args)
    tried = candidates(given, args.strategies, args.sizes)
    if not args.model and "semantic" in (*args.strategies, given.get("strategy_override")):
        raise ValueError("the strategy semantic needs --model")

    # A questions file that lies among the documents would answer its own questions.
    asked = os.path.realpath(args.questions)
    batch: Batch[Document] = Batch(args, settings)
    batch.inputs = [item for item in batch.inputs if os.path.realpath(item.name) != asked]
    with open_output(args, settings, batch.inputs) as file:
        documents: dict[str, Document] = {}
        batch.run(_document, lambda name, read: documents.update((name, each) for each in read))
        if not documents:
            raise ValueError(f"no document could be read{batch.skipped_note()}")
        encoding = checked_encoding(args.questions_encoding)
        texts = {name: document.text for name, document in documents.items()}
        questions = read_questions(args.questions, texts, say, encoding)
        batch.say_skipped()
        results = _score(args, tried, documents, questions)
        about = (
            f"Recall within {args.budget:,} characters, by {args.model or 'BM25'}: "
            f"{counted(len(questions), 'question')}, {counted(len(documents), 'document')}"
            f"{batch.skipped_note()}."
        )
        file.write(as_config_file(results, about).encode())
    return batch.status


def _document(source: Source) -> list[Document]:
    document = source.document()
    return [replace(document, text=with_lf(document.text))]


def _score(
    args: argparse.Namespace,
    tried: Sequence[Trial],
    documents: dict[str, Document],
    questions: Sequence[Question],
) -> list[tuple[Trial, Recalls]]:
    from seamcut.search.embedder import load_embedder
    from seamcut.search.retrievers import bm25, dense
    from seamcut.tune.score import recalls

    results = []
    with TemporaryDirectory() as folder:  # Settings share many chunks, so one run needs a cache.
        cache = args.cache or Path(folder, "vectors.db")
        embed = load_embedder(args.model, cache) if args.model else None
        retriever = dense(embed) if embed else bm25
        # Warnings about chunks that are only tried would bury the rows that need attention.
        with warnings_to(lambda _: None), progress_bar(len(tried), "setting", args.quiet) as bar:
            for number, candidate in enumerate(tried, 1):
                if bar.disable and not args.quiet:
                    say(f"trying {number}/{len(tried)}: {candidate.label}")
                bar.set_postfix_str(candidate.label)
                found = recalls(
                    documents, questions, candidate.cutter(embed), retriever, args.budget
                )
                results.append((candidate, found))
                bar.update()
    return results
