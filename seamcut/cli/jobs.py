"""Run a function over tasks in several processes, in order and in bounded memory."""

from __future__ import annotations

import multiprocessing
import pickle
import signal
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

_AHEAD = 3


def in_order(
    function: Callable[[Task], Result], tasks: Sequence[Task], jobs: int
) -> Generator[Result, None, None]:
    """Yield the result of each task, in order. Closing the generator stops the workers.

    Tasks are dealt out like cards, and a worker waits once a few of its results lie untaken.
    Each has its own pipe. The standard pools share one, and wait for ever if a worker is killed
    while it writes a result there.
    """
    jobs = min(jobs, len(tasks))
    workers, pipes = [], []
    try:
        for first in range(jobs):
            pipe, far_end = multiprocessing.Pipe(duplex=False)
            pipes.append(pipe)
            arguments = (function, tasks[first::jobs], far_end, pipes)
            workers.append(worker := multiprocessing.Process(target=_serve, args=arguments))
            worker.start()
            far_end.close()
        for index in range(len(tasks)):
            try:
                result = pickle.loads(pipes[index % jobs].recv_bytes())
            except (EOFError, OSError) as error:
                raise OSError("a worker was killed, perhaps for memory; lower --jobs") from error
            yield result
    finally:
        for worker in workers:
            if worker.pid is not None:
                worker.kill()
                worker.join()
        for pipe in pipes:
            pipe.close()


def _serve(
    function: Callable[[Task], Result],
    tasks: Sequence[Task],
    results: Connection,
    inherited: list[Connection],
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches all, and the parent acts on it.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    for pipe in inherited:
        pipe.close()  # Or a worker whose parent was killed would wait for ever on its own pipe.
    # Sending from a thread lets this worker go on while the parent waits for a slower one.
    with suppress(BrokenPipeError), ThreadPoolExecutor(1) as sender:
        sending: deque[Future[None]] = deque()
        for task in tasks:
            sending.append(sender.submit(results.send_bytes, pickle.dumps(function(task))))
            if len(sending) > _AHEAD:
                sending.popleft().result()
        for unsent in sending:
            unsent.result()
