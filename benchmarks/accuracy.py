"""How right the labels are on whole camera recordings, through the product's own path."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median
from typing import Annotated

import numpy as np
import torch
import typer

from benchmarks.cases import NO_BLOW, NO_FALL, QUIET, Case, Recordings
from converters.annotations.segment import Segment
from mtrgcn.capture.coasting import Coasting
from mtrgcn.labelling.agreement import MATCHING
from mtrgcn.recognition.live import Live
from mtrgcn.recognition.recording import Recording
from mtrgcn.recognition.scorer import Scorer

_FORBIDDEN = {NO_FALL: {"fall"}, NO_BLOW: {"kick", "punch"}}
_NO_PICTURE = np.zeros((0, 0, 3), np.uint8)


@dataclass(frozen=True)
class Outcome:
    case: Case
    segments: list[Segment]
    duration: float
    first_live: float | None
    """When the true label was first shown live."""

    @property
    def longest(self) -> set[str]:
        """For each person, the label that lasts longest."""
        seconds: dict[int, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for segment in self.segments:
            seconds[segment.person][segment.label] += segment.seconds
        return {max(labels, key=labels.__getitem__) for labels in seconds.values()}

    @property
    def true_segments(self) -> list[Segment]:
        return [segment for segment in self.segments if segment.label == self.case.truth]

    @property
    def right(self) -> bool:
        truth, start = self.case.truth, self.case.start
        if truth == QUIET:
            return not self.segments
        if truth in _FORBIDDEN:
            return not any(segment.label in _FORBIDDEN[truth] for segment in self.segments)
        if truth == "fall" and start is not None:
            return any(abs(segment.start - start) <= 1 for segment in self.true_segments)
        return truth in self.longest

    @property
    def overlaps(self) -> bool:
        """Whether a true segment shares at least half of its union with the annotated span."""
        span = Segment(self.case.truth, self.case.start or 0, self.case.end or 0)
        return any(segment.overlap(span) >= MATCHING for segment in self.true_segments)


def play(scorer: Scorer, case: Case, *, live: bool = True) -> Outcome:
    people = case.landmarks.image.shape[1]
    recording, stream, first_live = Recording(scorer, people), Live(scorer, people), None
    poses = Coasting(lambda *_: frame)  # as in `watch`, with the poses that are already found
    for frame in case.landmarks.frames():
        recording.add(frame)
        if live and case.start is not None and first_live is None:
            moment = stream.add(poses.estimate(_NO_PICTURE, frame.times[0]))
            first_live = moment.time if moment.label == case.truth else None
    return Outcome(case, recording.finish(), recording.duration, first_live)


def _seconds(segments: Iterable[Segment]) -> float:
    return sum(segment.seconds for segment in segments)


def report(title: str, outcomes: list[Outcome]) -> None:
    print(f"\n## {title}\n")
    print("| Source | Truth | Right | Time so labelled | Mistaken for |\n|---|---|---|---|---|")
    groups, classes = defaultdict(list), defaultdict(list)
    for outcome in outcomes:
        groups[outcome.case.source, outcome.case.truth].append(outcome)
        if outcome.case.truth not in (QUIET, *_FORBIDDEN):
            classes[outcome.case.truth].append(outcome.right)
    for (source, truth), group in groups.items():
        share = sum(_seconds(o.true_segments) for o in group) / sum(o.duration for o in group)
        wrong = Counter(label for o in group if not o.right for label in o.longest or ["nothing"])
        cells = (
            *(source, truth, f"{sum(o.right for o in group)} of {len(group)}"),
            f"{share:.0%}" if truth in classes else "",
            ", ".join(f"{label} {count}" for label, count in wrong.most_common(3)),
        )
        print("|", " | ".join(cells), "|")
    accuracy = mean(mean(rights) for rights in classes.values())
    print(f"\n- Mean class accuracy: {accuracy:.0%} over {len(classes)} classes")
    for source in sorted({o.case.source for o in outcomes if o.case.truth == QUIET}):
        quiet = groups[source, QUIET]
        false, seconds = [s for o in quiet for s in o.segments], sum(o.duration for o in quiet)
        print(
            f"- Quiet {source}, {seconds:.0f} s: {60 * len(false) / seconds:.1f} false segments a"
            f" minute, covering {_seconds(false) / seconds:.1%}"
        )
    if spanned := [o for o in outcomes if o.case.end is not None]:
        found = sum(len(o.true_segments if o.case.truth == "fall" else o.segments) for o in spanned)
        f1 = 2 * sum(o.overlaps for o in spanned) / (found + len(spanned))
        print(f"- Segment F1 at 50% overlap: {f1:.2f} over {len(spanned)} spans")
    timed = [(o, o.case.start) for o in outcomes if o.case.start is not None]
    errors = [abs(o.true_segments[0].start - start) for o, start in timed if o.true_segments]
    delays = [o.first_live - start for o, start in timed if o.first_live is not None]
    for name, values in (("Error of the start", errors), ("Live delay", delays)):
        if values:
            print(
                f"- {name}: median {median(values):.2f} s, in {len(values)} of {len(timed)} found"
            )


def report_confidence(outcomes: list[Outcome]) -> None:
    """Of each recording's longest segment, where it shows one action or none throughout."""
    judged = [
        (longest.confidence, longest.label == o.case.truth)
        for o in outcomes
        if o.case.truth not in ("fall", *_FORBIDDEN)
        and (longest := max(o.segments, key=lambda segment: segment.seconds, default=None))
    ]
    for low, high in ((0, 0.6), (0.6, 0.8), (0.8, 1)):
        if some := [pair for pair in judged if low < pair[0] <= high]:
            confidences, rights = zip(*some, strict=True)
            print(
                f"- Confidence {low} to {high}, {mean(confidences):.2f} on average:"
                f" {sum(rights)} of {len(some)} right"
            )


def main(
    folder: Annotated[Path, typer.Argument(help="Where the two camera archives are unpacked.")],
    model: str = "everyday",
    every_frame: Annotated[bool, typer.Option(help="As `label --every-frame`.")] = False,
) -> None:
    """A model trained on `everyday-tuning` is scored on the tuning people, and on no test part."""
    torch.set_num_threads(1)
    scorer, recordings = Scorer(model), Recordings(folder, every_frame)
    tiers = {
        "Unseen people from sources that were trained on": recordings.held_out(scorer.spec.split)
    }
    if scorer.spec.split == "everyday":
        tiers["Sources never trained on"] = recordings.never_trained_on()
    for title, cases in tiers.items():
        report(title, outcomes := [play(scorer, case) for case in cases])
        report_confidence(outcomes)


if __name__ == "__main__":
    typer.run(main)
