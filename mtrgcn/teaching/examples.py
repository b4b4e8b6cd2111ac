"""A few clips of new actions → many moments of them, as the network sees them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from torch import Tensor

from converters.annotations.segment import IDLE, OTHER, STATES
from converters.clip import SEEN
from converters.errors import InputError
from converters.layouts import LAYOUTS
from mtrgcn.checkpoint import Checkpoint, Memory
from mtrgcn.data.body import in_view, movement
from mtrgcn.data.filming import film
from mtrgcn.data.own_videos import WHOLE
from mtrgcn.data.preprocessing import preprocess
from mtrgcn.data.store import Entry, Store
from mtrgcn.data.windows import Batch, at_steps, poses_at
from mtrgcn.recognition.scorer import STILL
from mtrgcn.spec import Limbs
from mtrgcn.training.excerpts import Excerpts
from mtrgcn.training.feeder import clip_for
from mtrgcn.training.recipe import Recipe

_WINDOWS = 320
"""For each action, however many clips it has."""
_BATCH = 16
_AT_REST = 0.15
"""The share of windows in which the person only stands as they did before or after."""
NONE = 0
"""The head's label for a moment that shows none of the taught actions."""


@dataclass(frozen=True)
class Examples:
    moments: Tensor
    """(count, EMBEDDING)."""
    labels: Tensor
    """(count,): `NONE`, or from 1 up an action's place."""
    clips: Tensor
    """(count,): the place of each one's clip among those of its action."""
    before: Tensor
    """(count,): the class that the network itself gives."""

    @classmethod
    def join(cls, parts: list[Self]) -> Self:
        return cls(*map(torch.cat, zip(*(vars(part).values() for part in parts), strict=True)))

    def only(self, rows: Tensor) -> Self:
        return type(self)(*(values[rows] for values in vars(self).values()))


def limbs_of(model: Checkpoint, store: Store, entries: list[Entry]) -> Limbs | None:
    """The limbs that an action is done with, if it is not done with the whole body."""
    layout, reaches = LAYOUTS[model.spec.layout], []
    for entry in entries:
        clip = clip_for(model.spec, store, entry)
        steady = poses_at(clip.poses, clip.times, np.arange(0, clip.times[-1] + 0.01, 1 / 30))
        if movement(torch.from_numpy(steady[None]), layout).max() < STILL:
            raise InputError(f"{entry.name}: nobody moves in it; start and end each clip at rest")
        body = steady[steady[:, 0, :, 3].any(1), 0]
        strays = np.linalg.norm(body[..., :2] - np.median(body[..., :2], 0), axis=-1)
        reach = np.percentile(strays * (body[..., 3] >= SEEN), 95, 0)
        reaches.append([reach[layout.pairs(part)].max() for part in ("wrist", "ankle", "shoulder")])
    arms, legs, trunk = np.median(reaches, 0)
    return (
        "arms" if arms > 3 * max(legs, trunk) else "legs" if legs > max(arms, 2 * trunk) else None
    )


@torch.no_grad()
def examples_of(
    model: Checkpoint,
    memory: Memory,
    store: Store,
    entries: list[Entry],
    action: str,
    label: int,
    limbs: Limbs | None,
    tick: Callable[[float], None],
) -> Examples:
    """Each clip at other speeds, with other bodies and in other framings, but never mirrored:
    a side or a direction may be what tells two actions apart."""
    layout, rng, parts = LAYOUTS[model.spec.layout], np.random.default_rng(label), []
    recipe = _recipe(model, action, limbs)
    rounds = max(round(_WINDOWS / _BATCH / len(entries)), 1)
    for place, entry in enumerate(entries):
        excerpts = Excerpts(recipe, store, [entry])
        for _ in range(rounds):
            drawn = [
                excerpts.resting(action, rng)
                if rng.random() < _AT_REST
                else excerpts.draw(action, rng)
                for _ in range(_BATCH)
            ]
            batch = Batch.of_windows([excerpt.poses for excerpt in drawn])
            batch = batch._replace(poses=film(batch.poses, layout, mirror=False))
            stages = list(model.backbone.stages(preprocess(batch, model.spec)))
            moments = memory.embedding(stages)

            targets = torch.from_numpy(np.stack([excerpt.targets for excerpt in drawn]))
            acting, quiet = targets[..., 0], targets[..., 1:].any(-1)
            if action in STATES:
                acting, quiet = acting & False, acting | quiet
            shown = (movement(batch.poses, layout) > STILL) & ~quiet
            if limbs:
                shown &= in_view(batch.poses, layout, limbs)
            known = at_steps((acting & shown) | (quiet & ~acting), moments.shape[1])
            labels = at_steps(acting * label, moments.shape[1])[known]
            before = model.backbone.classify(stages[-1]).argmax(-1)[known]
            parts.append(Examples(moments[known], labels, torch.full_like(labels, place), before))
            tick(len(parts) / rounds / len(entries))
    return Examples.join(parts)


def _recipe(model: Checkpoint, action: str, limbs: Limbs | None) -> Recipe:
    """The model's own, for one action alone, which is its first class."""
    changes = {
        "classes": list(dict.fromkeys((action, IDLE, OTHER))),
        "needs": {},
        "actions": {action: {"moves": limbs or "body"}},
        "labels": {},
        "untrimmed": [] if action in STATES else [WHOLE],
        "taught": None,
    }
    return Recipe.checked(model.recipe | changes, model.name)
