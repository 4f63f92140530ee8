"""Rank texts for a question: by their words with the extra `search`, or by a model with `tune`."""
