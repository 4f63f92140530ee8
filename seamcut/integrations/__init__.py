"""Adapt seamcut to other libraries. Each adapter needs its own extra."""
