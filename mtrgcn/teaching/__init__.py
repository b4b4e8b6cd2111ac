"""Adding actions to a camera model from a few clips of each, without its training data."""
