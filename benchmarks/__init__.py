"""Measurements beside what a user would otherwise pick. Run `python -m benchmarks`."""
