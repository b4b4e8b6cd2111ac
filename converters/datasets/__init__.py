"""One reader for each source of training data. Each yields `Take`s, and `Dropped` for the rest."""
