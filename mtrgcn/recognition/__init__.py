"""Landmarks → each person's windows → scores → steady labels → segments."""
