"""Timed labels, and one module for each format that they are written in."""
