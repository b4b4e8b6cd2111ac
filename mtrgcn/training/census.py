"""What is odd about the training data, said before training starts."""

import logging
from collections import Counter

from converters.annotations.segment import IDLE
from mtrgcn.data.own_videos import own_labels
from mtrgcn.data.store import warn_of_mended
from mtrgcn.training.feeder import Feeder

log = logging.getLogger(__name__)


def warn_of_odd_data(feeder: Feeder) -> None:
    recipe, entries = feeder.recipe, feeder.entries
    warn_of_mended(entries)
    if unknown := [n for n in sorted(own_labels(feeder.store)) if not recipe.meaning("", n)]:
        log.warning("the recipe has no class for, and so leaves out: %s", ", ".join(unknown))
    meanings = (recipe.meaning(e.source, segment.label) for e in entries for segment in e.segments)
    counts = Counter(names[0] for names in meanings if len(names) == 1)
    for count, words in enumerate(("no training clips", "only one training clip")):
        if thin := [name for name in recipe.classes if counts[name] == count and name != IDLE]:
            log.warning("%s for: %s", words, ", ".join(thin))
    if len(entries) < feeder.batch_size:
        log.warning(
            "%s has %d training clips, fewer than one batch of %d, so they are repeated",
            *(feeder.store.folder, len(entries), feeder.batch_size),
        )
