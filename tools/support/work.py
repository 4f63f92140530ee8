"""Keep long work off the event loop, which sends the heartbeats and serves every other call."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import ParamSpec, TypeVar

import gevent
from gevent import monkey
from gevent.lock import Semaphore
from gevent.pool import Pool
from gevent.threadpool import ThreadPool

P = ParamSpec("P")
T = TypeVar("T")

LARGE_DOCUMENT = 2_000_000
LONG_TEXT = 500_000  # characters
AT_ONCE = 4  # Requests to Dify, whose API has ten connections.

# Not the hub's pool: the SDK reads its requests there, and ten long calls would fill it.
_BUSY = ThreadPool(4)
_LONG = ThreadPool(1)
_WAITING = ThreadPool(32)
_LARGE_TURN = Semaphore()
_ASKING = Semaphore(AT_ONCE)
_NativeQueue = monkey.get_original("queue", "SimpleQueue")


def _outcome(work: Callable[[], T]) -> Callable[[], T]:
    """Run `work`; the function returned gives its value or raises its error, in any thread.

    gevent would print an error that crosses threads, and with it the user's parameters.
    """
    try:
        value = work()
    except Exception as error:
        errors = [error]

        def fail() -> T:
            # Popped, so that no cycle through the traceback keeps the document in memory.
            raise errors.pop()

        return fail
    return lambda: value


def _in_pool(pool: ThreadPool, work: Callable[[], T]) -> T:
    outcome: Callable[[], T] = pool.apply(_outcome, (work,))
    return outcome()


def off_loop(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call `function` in a real thread, and wait for it without blocking other calls."""
    return _in_pool(_BUSY, lambda: function(*args, **kwargs))


def off_loop_waiting(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call `function` as `off_loop` does, in a pool for work that mostly waits for Dify."""
    return _in_pool(_WAITING, lambda: function(*args, **kwargs))


def off_loop_cutting(text: str, work: Callable[[], T]) -> T:
    """Run work that holds all the chunks of `text` off the loop. Long texts go one by one."""
    return _in_pool(_LONG if len(text) > LONG_TEXT else _BUSY, work)


def on_loop(function: Callable[P, T]) -> Callable[P, T]:
    """Let a thread call `function` back on the event loop, which alone hears Dify's replies."""
    loop = gevent.get_hub().loop

    def relay(*args: P.args, **kwargs: P.kwargs) -> T:
        reply = _NativeQueue()
        loop.run_callback_threadsafe(
            gevent.spawn, lambda: reply.put(_outcome(lambda: function(*args, **kwargs)))
        )
        outcome: Callable[[], T] = reply.get()
        return outcome()

    return relay


def turn(size: int) -> AbstractContextManager[object]:
    """Return the lock that a large document waits for, to bound memory. A small one has none."""
    return _LARGE_TURN if size > LARGE_DOCUMENT else nullcontext()


def asking_dify() -> AbstractContextManager[object]:
    """Return the lock that all calls share for sending pictures to Dify."""
    lock: AbstractContextManager[object] = _ASKING
    return lock


def few_at_once(function: Callable[[T], object], items: Iterable[T]) -> None:
    """Call `function` on each item, a few at a time on the event loop. An error stops the rest."""
    waiting, pool = iter(items), Pool()

    def work() -> None:
        for item in waiting:
            function(item)

    try:
        for ended in gevent.iwait([pool.spawn(_outcome, work) for _ in range(AT_ONCE)]):
            ended.value()
    finally:
        pool.kill()
