"""Taking back the labels whose evidence the picture does not show."""

import torch
from torch import Tensor

from converters.annotations.segment import IDLE, OTHER
from converters.layouts import LAYOUTS, Layout
from mtrgcn.data.body import SHOULDERS, in_view, middle, seen
from mtrgcn.training.recipe import Recipe

_RAISED = {"ankle": 0.5, "knee": 0.35}
"""Torsos above its fellow, from which a joint shows a kick and not the steps that lead up to it."""


def as_far_as_shown(recipe: Recipe, poses: Tensor, targets: Tensor) -> Tensor:
    """`poses` are filmed, (N, T, M, V, 4), and `targets` (N, T, classes)."""
    layout = LAYOUTS[recipe.layout]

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
    swing_hidden = only(*recipe.mimed_as("kick")) & ~nearby(_leg_raised(poses[:, :, 0], layout))
    targets = targets | (swing_hidden[..., None] & (quiet | mask("walk", "run")))
    targets = targets | ((steps_hidden | arms_hidden | gap_hidden)[..., None] & quiet)
    return targets | ~seen(poses[:, :, 0]).any(-1, keepdim=True)


def _leg_raised(body: Tensor, layout: Layout) -> Tensor:
    """(N, T, V, 4) → (N, T)."""
    pairs = body[:, :, layout.pairs(*_RAISED)].unflatten(2, (-1, 2))
    apart = pairs[..., 1].diff()[..., 0].abs() > body.new_tensor([*_RAISED.values()])
    return (apart & seen(pairs).all(-1)).any(-1)
