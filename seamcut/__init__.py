"""Cut documents at their seams for retrieval.

The names of `seamcut.public` are loaded on first use, so that `seamcut --help` does not wait for
the engine's patterns to compile.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from seamcut.integrations.docling import ChunkerFactory as ChunkerFactory
    from seamcut.public import *  # noqa: F403
    from seamcut.version import __version__ as __version__
else:

    def __getattr__(name: str) -> object:
        if name == "ChunkerFactory":
            return import_module("seamcut.integrations.docling").ChunkerFactory
        public = import_module("seamcut.public")
        names = [key for key in vars(public) if key == "__version__" or not key.startswith("_")]
        if name == "__all__":  # Constants, then classes, then functions.
            return [*sorted(names, key=lambda key: (not key.isupper(), key)), "ChunkerFactory"]
        if name not in names:
            raise AttributeError(f"module 'seamcut' has no attribute {name!r}")
        globals()[name] = value = getattr(public, name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__getattr__("__all__")})
