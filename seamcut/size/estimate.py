"""Estimate a text's tokens from its characters, at a small part of the cost of counting them."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

# Each class of characters: the bytes that begin one in UTF-8, and a sample that shows its price.
# A sample holds only its own class and those above it.
_CLASSES = (
    (
        b" abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
        "The server reads its configuration when it starts and reloads the settings after a change",
    ),
    (b"\t", "one" + " " * 9 + "two" + " " * 5 + "six"),  # Two spaces in a row belong here too.
    (b"\n", "one\ntwo\n\nsix\nten\n\nred"),
    (b"0123456789", "the 3 of 12 and 250 for 2024 and 86417"),
    (
        bytes(range(0x80)),
        'First, call `open_file("name")`. Then: {size = [low, high]}; it\'s done.',
    ),
    (bytes(range(0xC2, 0xCE)), "größer période después część"),
    (bytes(range(0xD0, 0xD5)), "Сервер перечитывает настройки при запуске и сверяет их с журналом"),
    (bytes(range(0xD8, 0xDC)), "يقرأ الخادم الإعدادات عند التشغيل"),
    (bytes(range(0xCE, 0xE0)), "Ο διακομιστής διαβάζει τις ρυθμίσεις"),
    (b"\xe0", "सर्वर शुरू होने पर सेटिंग पढ़ता है"),
    (b"\xe1\xe2\xef", "“one” — it’s，two：six"),
    (b"\xe3", "サーバーは、はじめにファイルをよみます。"),
    (bytes(range(0xE4, 0xEA)), "服务器在启动时读取配置文件并且在每次修改之后重新加载这些数据"),
    (bytes(range(0xEA, 0xEF)), "서버는 시작할 때 설정을 읽습니다"),
    (bytes(range(0xF0, 0xF5)), "🙂 🚀 📦"),
)
_CLASS_OF = bytes(
    next((index for index, (leads, _) in enumerate(_CLASSES) if byte in leads), len(_CLASSES))
    for byte in range(256)
)
_LETTER, _INDENT = 0, 1
_ASCII_CLASSES = _CLASS_OF[ord(".")] + 1


class Estimator:
    """Estimate tokens. A class is priced by counting its sample, when a text first holds it.

    An estimate depends on the text and the tokenizer alone, never on what was estimated before.
    """

    def __init__(self, count: Callable[[str], int]) -> None:
        self._count = count
        self._prices: dict[int, float] = {}

    @cached_property
    def _special(self) -> int:
        """Return the tokens that the model adds to every text."""
        return max(self._count("a") - 1, 0)

    def __call__(self, text: str) -> float:
        return self._special + sum([self._price(kind) * n for kind, n in _census(text).items()])

    def _price(self, kind: int) -> float:
        """Return the tokens for one character of a class."""
        if kind not in self._prices:
            sample = _CLASSES[kind][1]
            census = _census(sample)
            own = census.pop(kind)
            others = self._special + sum(self._price(other) * n for other, n in census.items())
            self._prices[kind] = max(self._count(sample) - others, 0) / own
        return self._prices[kind]


def _census(text: str) -> dict[int, int]:
    """Return how many characters of each class the text holds."""
    data = text.encode("utf-8", "surrogatepass")
    # Most characters are letters, so the rest are quickly counted without them.
    rest = data.translate(_CLASS_OF, _CLASSES[_LETTER][0])
    census = {_LETTER: len(data) - len(rest)}
    if indent := 2 * data.count(b"  "):
        census = {_LETTER: census[_LETTER] - indent, _INDENT: indent}
    for kind in range(_INDENT, _ASCII_CLASSES if text.isascii() else len(_CLASSES)):
        if kind in rest:
            census[kind] = census.get(kind, 0) + rest.count(kind)
    return census
