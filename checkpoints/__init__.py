"""Trained models, installed with the package. `README.md` beside them is their model card."""
