"""Labelling many files."""
