"""The release number, and the number of the native engine's output."""

__version__ = "0.3.0"

# Part of every chunk_hash. Raise it whenever a release moves a cut or changes embedding text.
CHUNKER_VERSION = "3"
