"""The parts of scripts/benchmark.py. A part is a module with `run(inputs) -> Report`."""
