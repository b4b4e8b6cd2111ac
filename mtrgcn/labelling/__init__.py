"""Labelling many files: workers, the output folder, its formats, and corrections coming back."""
