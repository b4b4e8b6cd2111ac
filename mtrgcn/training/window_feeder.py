"""Batches for camera models: excerpts balanced by class, and combined as life combines them."""

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from converters.annotations.segment import IDLE, OTHER
from converters.clip import Floats
from converters.layouts import LAYOUTS
from mtrgcn.data.body import SHOULDERS, in_view, middle, seen
from mtrgcn.data.filming import film, standardised
from mtrgcn.data.windows import Batch, frame_times
from mtrgcn.training.excerpts import Excerpt, Excerpts
from mtrgcn.training.feeder import Feeder, Lesson
from mtrgcn.training.miming.gestures import hold_up
from mtrgcn.training.miming.repertoire import repertoire
from mtrgcn.training.staging import carried, lifted, parted, with_left_arm

_GRAFTED, _SPLICED = 0.2, 0.25
"""The shares of arm actions that are put on another body, and of windows that change action."""
_STAGED, _TWO_HANDED = 0.5, 0.25
"""The shares of actions that get each kind of staging, and of `other` that gets a second arm."""
_MADE_UP = 0.35, 0.16
"""The shares of an action, and of `other`, that are made up if they can be."""
_FADE = 4
"""Frames either side of a splice in which one excerpt turns into the other."""


class WindowFeeder(Feeder):
    def __post_init__(self) -> None:
        super().__post_init__()
        self._layout = LAYOUTS[self.recipe.layout]
        self._excerpts = Excerpts(self.recipe, self.store, self.entries)
        weights = np.array([self.recipe.action(name).weight for name in self._excerpts.classes])
        self._chances = weights / weights.sum()
        actions = {name: self.recipe.action(name) for name in self._excerpts.classes}
        miming = any(repertoire(name, actions[name]) for name in actions if name != OTHER)
        self._hosts = [name for name in actions if miming and actions[name].moves == "arms"]
        """The classes whose bodies are given mimes. A recipe that asks for none gets no near misses
        either, since they could be its own classes."""

    def __getitem__(self, step: int) -> Lesson:
        rng = self.rng(step)
        windows = [self._window(rng) for _ in range(self.share)]
        targets = np.stack([window.targets for window in windows])
        return Batch.of_windows([window.poses for window in windows]), torch.from_numpy(targets)

    def _window(self, rng: Generator) -> Excerpt:
        classes, excerpts = self._excerpts.classes, self._excerpts
        name, following = map(str, rng.choice(classes, 2, p=self._chances))
        window = self._excerpt(name, rng)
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
            window = self._spliced(window, self._excerpt(following, rng), rng)
        frames = len(window.poses)
        if rng.random() < 0.12:  # someone who has only just come into view
            window.poses[: rng.integers(frames * 3 // 4), ..., 3] = 0
        elif rng.random() < 0.05:
            window.poses[rng.integers(frames // 2, frames) :, ..., 3] = 0
        return window

    def _excerpt(self, name: str, rng: Generator) -> Excerpt:
        return self._made_up(name, rng) or self._staged(name, self._excerpts.draw(name, rng), rng)

    def _standardised(self, window: Excerpt) -> Floats:
        return standardised(torch.from_numpy(window.poses[None]), self._layout)[0].numpy()

    def _pair(self, first: Excerpt, second: Excerpt) -> Tensor | None:
        """Both bodies at one size and facing one way; None if only one of them has depth."""
        if first.poses[..., 2].any() != second.poses[..., 2].any():
            return None
        return standardised(torch.from_numpy(np.stack([first.poses, second.poses])), self._layout)

    def _made_up(self, name: str, rng: Generator) -> Excerpt | None:
        """Now and then, a mime on the body of someone who did something with their arms."""
        recipe, kinds = self.recipe, repertoire(name, self.recipe.action(name))
        if not (kinds and self._hosts) or rng.random() >= _MADE_UP[name == OTHER]:
            return None
        kind, host = kinds[rng.integers(len(kinds))], str(rng.choice(self._hosts))
        mime = kind(frame_times(recipe.window, recipe.window.seconds / 2), rng)
        moving = not mime.legs and rng.random() < 0.7
        body = (self._excerpts.draw if moving else self._excerpts.resting)(host, rng)
        if mime.legs and not body.poses[..., 2].any():
            return None
        poses = mime.on(self._standardised(body), self._layout, rng)
        held = [other for other in recipe.classes if kind is hold_up and recipe.action(other).holds]
        targets = np.tile(recipe.mask(IDLE), (len(poses), 1))
        targets[mime.acting > 0] = recipe.mask(name, IDLE, OTHER, *held)
        if name != OTHER:
            targets[mime.acting > 0.7] = recipe.mask(name)
        return Excerpt(poses, targets)

    def _staged(self, name: str, window: Excerpt, rng: Generator) -> Excerpt:
        """With both hands gesturing, with the hands higher, or on its way across the room."""
        action, layout = self.recipe.action(name), self._layout
        if not (action.lifts or action.travels) or not window.poses[..., 2].any():
            return window
        poses = self._standardised(window)
        targets = window.targets
        if name == OTHER and rng.random() < _TWO_HANDED:
            donor = self._excerpts.draw(OTHER, rng)
            if (pair := self._pair(window, donor)) is not None:
                poses = with_left_arm(poses, layout, pair[1].numpy())
                targets = targets | self.recipe.mask(OTHER)
        if action.meets and rng.random() < _STAGED:
            poses = parted(poses, layout, np.exp(rng.uniform(-0.9, 0.6)))
        if action.lifts and rng.random() < _STAGED:
            poses = lifted(poses, layout, rng.uniform(0, 0.9), rng.uniform(0, 0.7))
        if action.travels and rng.random() < _STAGED:
            step = action.travels * rng.uniform(0.5, 1.5) * self.recipe.window.seconds / len(poses)
            poses = carried(poses, step * (targets & self.recipe.mask(name)).any(1))
        return Excerpt(poses, targets)

    def _grafted(self, arms: Excerpt, body: Excerpt) -> Excerpt:
        """An arm action by someone who sits or walks; while the arms rest, the body's class."""
        pair = self._pair(arms, body)
        if pair is None or not pair[..., 2].any() or not seen(pair[1]).all():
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
        pair = self._pair(first, second)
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
        return batch._replace(poses=poses), self._as_far_as_shown(poses, targets)

    def _as_far_as_shown(self, poses: Tensor, targets: Tensor) -> Tensor:
        """Take back the labels whose evidence the framing has cut off."""
        recipe, layout = self.recipe, self._layout

        def mask(*names: str) -> Tensor:
            return torch.from_numpy(recipe.mask(*names)).to(targets.device)

        def only(*names: str) -> Tensor:
            return ~(targets & ~mask(*names)).any(-1)

        def nearby(shown: Tensor) -> Tensor:
            return torch.max_pool1d(shown.float(), 17, 1, 8).bool()

        quiet = mask(IDLE, OTHER)
        for limbs, names in recipe.needs.items():
            cut_off = only(*names) & ~nearby(in_view(poses, layout, limbs))
            targets = torch.where(cut_off[..., None], quiet, targets)
        path = middle(poses[:, :, 0, :, :2], layout, "shoulder")
        in_place = (path.amax(1) - path.amin(1)).amax(1, keepdim=True) < 0.4
        steps_hidden = only("walk") & in_place & ~in_view(poses, layout, "legs")
        arms_hidden = only(OTHER) & ~in_view(poses, layout, "arms")
        wrists = seen(poses[:, :, 0, layout.pairs("wrist")]).all(-1)
        across = poses[:, :, 0, layout.pairs("shoulder"), 0].diff().abs().mean(1)
        gap_hidden = (across < SHOULDERS / 2) | ~nearby(wrists)
        gap_hidden &= only(*(name for name in recipe.classes if recipe.action(name).meets))
        targets = targets | ((steps_hidden | arms_hidden | gap_hidden)[..., None] & quiet)
        return targets | ~seen(poses[:, :, 0]).any(-1, keepdim=True)
