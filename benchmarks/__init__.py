"""Measurements, run as `python -m benchmarks.NAME`. The docs hold their current figures."""
