"""Clips of new actions and a camera model → a model that knows them too, and a forecast."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from torch import Tensor

from converters.annotations.segment import IDLE, OTHER, STATES
from converters.datasets.take import Dropped
from converters.errors import InputError
from mtrgcn.capture.files import PoseReader
from mtrgcn.checkpoint import Checkpoint, Memory
from mtrgcn.data.own_videos import read_clips
from mtrgcn.data.store import Entry, Store, write_store
from mtrgcn.model.taught import TaughtNetwork
from mtrgcn.spec import Limbs, ModelSpec, Taught
from mtrgcn.teaching.examples import NONE, Examples, examples_of, limbs_of
from mtrgcn.teaching.head import fit_head
from mtrgcn.teaching.lessons import find_clips

_FOLDS = 4
_UNDISPUTED = 0.99
_KEPT = 1000
"""Moments of each taught action that the new model remembers, so that it can be taught again."""


@dataclass(frozen=True)
class Forecast:
    """For one action, from heads that were each fitted without some of its clips."""

    clips: int
    right: float | None
    """The share of its time that is named rightly in a clip left out. None with only one clip."""
    mistaken_for: dict[str, float]
    """Shares of that time, by what it is called instead."""
    takes_from: dict[str, float]
    """By other class, the share of its time that is now called this action."""

    def __str__(self) -> str:
        if self.right is None:
            return "1 clip; it takes two to tell how well it will do"
        parts = [f"{self.clips} clips; right for {self.right:.0%} of the time in a clip left out"]
        for words, shares in (("mistaken for", self.mistaken_for), ("takes from", self.takes_from)):
            worst = sorted(shares.items(), key=lambda item: -item[1])[:3]
            if listed := [f"{name} {share:.0%}" for name, share in worst if share >= 0.02]:
                parts.append(f"{words} {', '.join(listed)}")
        return "; ".join(parts)


def teach_folder(
    folder: Path,
    model: str | Path,
    reader: PoseReader,
    *,
    alone: bool = False,
    progress: Callable[[float], None] = lambda _: None,
) -> tuple[Checkpoint, dict[str, Forecast]]:
    """From a folder of clips for each action. Any bad clip is an error."""
    base = Checkpoint.load(model)
    _require_memory(base)
    clips = find_clips(folder, base.spec.classes)
    takes = list(read_clips(clips, reader, lambda share, _: progress(share / 2)))
    if faults := [f"{take.name}: {take.reason}" for take in takes if isinstance(take, Dropped)]:
        raise InputError("; ".join(faults))
    with TemporaryDirectory(prefix="mtrgcn-", ignore_cleanup_errors=True) as scratch:
        write_store(data := Path(scratch, "clips"), takes)
        return teach(
            base, Store(data), alone=alone, progress=lambda share: progress((1 + share) / 2)
        )


def teach(
    base: Checkpoint,
    store: Store,
    *,
    alone: bool = False,
    progress: Callable[[float], None] = lambda _: None,
) -> tuple[Checkpoint, dict[str, Forecast]]:
    """Each take of `store` is one clip. Those of `idle` and `other` show what to stay quiet on."""
    memory = _require_memory(base)
    own = base.spec.network_classes
    clips: dict[str, list[Entry]] = defaultdict(list)
    for entry in store.entries:
        clips[entry.segments[0].label].append(entry)
    new = [name for name in clips if name not in STATES]
    actions = tuple(dict.fromkeys((*(base.spec.taught.actions if base.spec.taught else ()), *new)))
    limbs = {name: limbs_of(base, store, clips[name]) for name in new}

    with torch.random.fork_rng([]):
        torch.manual_seed(0)
        parts = []
        for done, (name, entries) in enumerate(clips.items()):
            label = 1 + actions.index(name) if name in new else NONE

            def tick(share: float, done: int = done) -> None:
                progress(0.7 * (done + share) / len(clips))

            parts.append(
                examples_of(base, memory, store, entries, name, label, limbs.get(name), tick)
            )
            if name in new and not parts[-1].labels.any():
                raise InputError(f"{name}: its clips show too little movement to learn from")
        filmed = Examples.join(parts)
        examples = _undisputed(_remembered(memory, own, actions), filmed, own, len(actions))
        held_out = torch.zeros_like(examples.labels)
        for fold in range(_FOLDS):
            out = examples.clips % _FOLDS == fold
            head = fit_head(examples.moments[~out], examples.labels[~out], len(actions))
            held_out[out] = head(examples.moments[out]).argmax(1)
            progress(0.7 + 0.06 * (fold + 1))
        head = fit_head(examples.moments, examples.labels, len(actions))
        memory = _with_taught(memory, filmed, len(own))

    spec = _spec(base.spec, Taught(base=own, actions=actions), limbs, alone=alone)
    network = TaughtNetwork(base.backbone, memory.embedding, head, (*own, *actions), spec.classes)
    forecasts = {
        name: _forecast(1 + actions.index(name), len(clips[name]), examples, held_out, own, actions)
        for name in new
    }
    return Checkpoint("taught", spec, network.eval(), base.recipe, memory), forecasts


def _require_memory(model: Checkpoint) -> Memory:
    if not model.memory:
        raise InputError(
            f"{model.name}: cannot be taught; that takes a camera model whose training has ended,"
            " such as everyday"
        )
    return model.memory


def _remembered(memory: Memory, own: tuple[str, ...], actions: tuple[str, ...]) -> Examples:
    """A class of the network's own that is taught again keeps its old examples."""
    heads = [1 + actions.index(name) if name in actions else NONE for name in (*own, *actions)]
    before = memory.labels.long()
    labels = torch.tensor([*heads, NONE])[before]  # the last is for a label of -1
    return Examples(memory.moments, labels, torch.arange(len(labels)), before)


def _undisputed(old: Examples, new: Examples, own: tuple[str, ...], actions: int) -> Examples:
    """Both, without the old moments of `other` that look like a taught action: they may be it."""
    both = Examples.join([old, new])
    none = fit_head(both.moments, both.labels, actions)(old.moments).softmax(1)[:, NONE]
    vague = (old.before == (own.index(OTHER) if OTHER in own else -1)) & (old.labels == NONE)
    return Examples.join([old.only(~vague | (none >= _UNDISPUTED)), new])


def _with_taught(memory: Memory, examples: Examples, classes: int) -> Memory:
    order = torch.randperm(len(examples.labels))
    rows = torch.cat([order[examples.labels[order] == n][:_KEPT] for n in examples.labels.unique()])
    labels = torch.where(examples.labels == NONE, -1, classes + examples.labels - 1)[rows]
    moments = torch.cat([memory.moments, examples.moments[rows]])
    return Memory(memory.embedding, moments, torch.cat([memory.labels, labels]))


def _spec(
    base: ModelSpec, taught: Taught, limbs: dict[str, Limbs | None], *, alone: bool
) -> ModelSpec:
    old = () if alone else (name for name in base.classes if name not in STATES)
    classes = tuple(dict.fromkeys((*old, *limbs, IDLE, OTHER)))
    needed = {name: part for part, names in base.needs.items() for name in names} | limbs
    needs = {
        part: [name for name in classes if needed.get(name) == part] for part in ("arms", "legs")
    }
    changes = {"classes": classes, "needs": needs, "taught": taught.model_dump()}
    return ModelSpec.checked(base.model_dump() | changes, "the taught model")


def _forecast(
    label: int,
    clips: int,
    examples: Examples,
    held_out: Tensor,
    own: tuple[str, ...],
    actions: tuple[str, ...],
) -> Forecast:
    names = (*own, *actions, OTHER)

    def name_of(heads: Tensor) -> list[str]:
        return [
            names[i]
            for i in torch.where(heads == NONE, examples.before, len(own) + heads - 1).tolist()
        ]

    action = actions[label - 1]
    truth, called = name_of(examples.labels), name_of(held_out)
    counts, pairs = Counter(truth), Counter(zip(truth, called, strict=True))
    shares = {pair: count / counts[pair[0]] for pair, count in pairs.most_common()}
    mistaken = {to: share for (of, to), share in shares.items() if of == action != to}
    takes = {of: share for (of, to), share in shares.items() if to == action != of}
    if clips == 1:
        return Forecast(clips, None, {}, {})
    return Forecast(clips, shares.get((action, action), 0), mistaken, takes)
