"""Give the commands the globs that choose their files."""

from seamcut.read.globs import NameFilter, PathGlob, is_glob, names_of

__all__ = ["NameFilter", "PathGlob", "is_glob", "names_of"]
