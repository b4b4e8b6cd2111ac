"""Batches for camera models: excerpts balanced by class, and combined as life combines them."""

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from converters.annotations.segment import IDLE, OTHER
from converters.layouts import LAYOUTS
from mtrgcn.data.body import middle, seen
from mtrgcn.data.filming import film
from mtrgcn.data.windows import Batch
from mtrgcn.training.excerpts import Excerpt, Excerpts, matched
from mtrgcn.training.feeder import Feeder, Lesson
from mtrgcn.training.shown import as_far_as_shown
from mtrgcn.training.variations import Variations

_GRAFTED, _SPLICED = 0.2, 0.25
"""The shares of arm actions that are put on another body, and of windows that change action."""
_FADE = 4
"""Frames either side of a splice in which one excerpt turns into the other."""


class WindowFeeder(Feeder):
    def __post_init__(self) -> None:
        super().__post_init__()
        self._layout = LAYOUTS[self.recipe.layout]
        self._excerpts = Excerpts(self.recipe, self.store, self.entries)
        weights = np.array([self.recipe.action(name).weight for name in self._excerpts.classes])
        self._chances = weights / weights.sum()
        self._variations = Variations(self.recipe, self._excerpts)

    def __getitem__(self, step: int) -> Lesson:
        rng = self.rng(step)
        windows = [self._window(rng) for _ in range(self.share)]
        targets = np.stack([window.targets for window in windows])
        return Batch.of_windows([window.poses for window in windows]), torch.from_numpy(targets)

    def _window(self, rng: Generator) -> Excerpt:
        classes, excerpts = self._excerpts.classes, self._excerpts
        name, following = map(str, rng.choice(classes, 2, p=self._chances))
        window = self._variations.draw(name, rng)
        arms_only = self.recipe.action(name).moves == "arms" or name == OTHER
        if arms_only and {"walk", "sit down"} <= {*classes} and rng.random() < _GRAFTED:
            if name != OTHER and rng.random() < 0.4:
                window = self._grafted(window, excerpts.draw("walk", rng))
            else:
                window = self._grafted(window, excerpts.resting("sit down", rng, after=True))
        if self.recipe.action(name).there_and_back and OTHER in classes and rng.random() < 0.5:
            arms = excerpts.draw(str(rng.choice([name, OTHER])), rng)  # which may do anything
            if (grafted := self._grafted(arms, window)) is not arms:
                window.poses = grafted.poses
        if rng.random() < _SPLICED:
            window = self._spliced(window, self._variations.draw(following, rng), rng)
        frames = len(window.poses)
        arriving, glimpsed, leaving = rng.random(3) < (0.2, 0.45, 0.05)
        arrival = rng.integers(frames * 3 // 4) if arriving else 0
        window.poses[:arrival, ..., 3] = 0
        if glimpsed if arriving else leaving:  # or a short visit would be evidence of a film clip
            window.poses[arrival + rng.integers(frames // 3, frames * 3 // 4) :, ..., 3] = 0
        return window

    def _grafted(self, arms: Excerpt, body: Excerpt) -> Excerpt:
        """An arm action by someone who sits or walks; while the arms rest, the body's class."""
        pair = matched(arms, body, self._layout)
        if pair is None or not body.has_depth or not seen(pair[1]).all():
            return arms
        layout, (donor, poses) = self._layout, pair
        shift = (poses - donor)[:, :, layout.pairs("shoulder"), :3]
        for part in ("elbow", "wrist", "hand"):
            poses[:, :, layout.pairs(part)] = donor[:, :, layout.pairs(part)]
            poses[:, :, layout.pairs(part), :3] += shift
        resting = (arms.targets & self.recipe.mask(IDLE)).any(1, keepdims=True)
        only_resting = resting & (arms.targets.sum(1, keepdims=True) == 1)
        targets = np.where(only_resting, body.targets, arms.targets | (resting & body.targets))
        return Excerpt(poses.numpy(), targets)

    def _spliced(self, first: Excerpt, second: Excerpt, rng: Generator) -> Excerpt:
        """One action straight after another."""
        pair = matched(first, second, self._layout)
        if pair is None:
            return first
        frames = len(first.poses)
        cut = int(rng.integers(_FADE, frames - _FADE))
        necks = middle(pair[:, cut, 0, :, :3], self._layout, "shoulder")
        pair[1, ..., :3] += necks[0] - necks[1]
        share = (((torch.arange(frames) - cut) / _FADE + 1) / 2).clamp(0, 1)
        poses = torch.lerp(pair[0], pair[1], share[:, None, None, None])
        targets = np.concatenate([first.targets[:cut], second.targets[cut:]])
        targets[cut - _FADE : cut + _FADE] = True
        return Excerpt(poses.numpy(), targets)

    def augment(self, batch: Batch, targets: Tensor) -> Lesson:
        poses = film(batch.poses, self._layout)
        return batch._replace(poses=poses), as_far_as_shown(self.recipe, poses, targets)
