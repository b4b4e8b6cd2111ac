"""Made-up actions of the arms."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from converters.clip import Floats
from mtrgcn.data.body import FOREARM, SHOULDERS, UPPER_ARM
from mtrgcn.easing import eased
from mtrgcn.training.miming.limbs import hinged, raised, reaching, swinging, unit
from mtrgcn.training.miming.mime import Mime
from mtrgcn.training.miming.rhythm import beats, between, bout, drift, spread, sway, through

# The bounds of a wrist's place.
_HANGING = np.array([(0, -1.1, -0.1), (0.25, -0.95, 0.25)])
_ON_A_DESK = np.array([(-0.3, -0.9, 0.3), (0.1, -0.55, 0.6)])
_GUARD = np.array([(-0.25, -0.45, 0.15), (0.1, 0.25, 0.45)])


def wave(times: Floats, rng: Generator) -> Mime:
    """From a flutter to a swing of the whole arm."""
    rate = spread(rng, 0.7, 3)
    swing, size = np.sin(beats(times, rate, rng)), spread(rng, max(0.08, 0.3 / rate**2), 1.3)
    alike = rng.integers(2**32)
    turns = (1, rng.choice([1, -1]))[: 1 + (rng.random() < 0.2)]
    arms = [swinging(swing * turn, size, np.random.default_rng(alike)) for turn in turns]
    outwards, height, _ = np.mean([(UPPER_ARM, FOREARM) @ arm[:, :2] for arm in arms], 0).T
    if ((outwards < -0.1) & (height < 0.55)).any():  # two hands that close in there are clapping
        arms = arms[:1]
    return _from_rest(arms, bout(times, rng), times, rng)


def sweep(times: Floats, rng: Generator) -> Mime:
    """The slow wave, wide and across the face, that people make at a webcam."""
    swing = np.sin(beats(times, rng.uniform(0.45, 1.3), rng))[:, None]
    middle, ends = rng.uniform((-0.25, 0.05, 0.4), (0.2, 0.35, 0.7)), rng.uniform(0.15, 0.45)
    path = middle + ends * (swing * (1, rng.normal(0.1, 0.15), 0) - swing**2 * (0, 0.2, 0))
    arm = reaching(path, rng.uniform(0.2, 0.9), (0, 1, 0) + swing * (rng.uniform(0, 0.8), 0, 0))
    return _from_rest([arm], bout(times, rng), times, rng)


def hail(times: Floats, rng: Generator) -> Mime:
    """To someone far off: the arm is stretched out, and mostly the hand flaps."""
    swing = np.sin(beats(times, rng.uniform(1.5, 3.5), rng))[:, None]
    place, way = rng.uniform((0.3, 0.1, 0), (0.95, 0.8, 0.6)), unit(rng.normal(0, (1, 1, 0.3)))
    path = place + swing * way * rng.uniform(0.04, 0.15) + sway(times, rng)
    arm = reaching(path, rng.uniform(0.3, 1.2), (0, 0.6, 0) + swing * way * rng.uniform(0.4, 1))
    return _from_rest([arm], bout(times, rng), times, rng)


def clap(times: Floats, rng: Generator) -> Mime:
    """From applause to a slow clap with the arms flung wide, between the belly and overhead."""
    rate = spread(rng, 0.45, 4)
    parting = np.abs(np.sin(beats(times, rate, rng) / 2)) ** rng.uniform(0.8, 2)
    parting *= spread(rng, min(0.35 / rate, 0.4), min(3 / rate, 2)) * (1 + 0.2 * drift(times, rng))
    height = rng.uniform(-0.7, 0.35) if rng.random() < 0.93 else rng.uniform(0.5, 0.9)
    meeting = np.array([rng.normal(0, 0.1), height, rng.uniform(0.35, 0.75)]) + sway(times, rng)
    gap, slope, share = rng.uniform(0.03, 0.12), rng.normal(0, 0.25), rng.beta(4, 4)
    flare, arms = rng.uniform(0.2, 1), []
    for sign, own in ((1, parting * share), (-1, parting * (1 - share))):
        away = np.stack([gap - SHOULDERS / 2 + own, sign * slope * own, -0.3 * own**2], -1)
        arms.append(reaching(meeting * (sign, 1, 1) + away, flare, (0, rng.uniform(0, 0.8), 0)))
    return _from_rest(arms, bout(times, rng), times, rng)


def applaud(times: Floats, rng: Generator) -> Mime:
    """From the elbows, as two hands also wave: only their meeting tells the two apart."""
    parting = ((1 + np.sin(beats(times, rng.uniform(1, 3.5), rng))) / 2) ** rng.uniform(0.6, 1.3)
    arm = hinged(rng.uniform(0.03, 0.12) - SHOULDERS / 2 + parting * spread(rng, 0.1, 0.5), rng)
    return _from_rest([arm, arm], bout(times, rng), times, rng)


def box(times: Floats, rng: Generator) -> Mime:
    """Blow after blow from a guard, with both arms in turn or with one."""
    phase, guard = beats(times, rng.uniform(0.7, 2.2), rng), rng.uniform(*_GUARD)
    blows = [((1 + sign * np.sin(phase)) / 2) ** rng.uniform(1, 3) for sign in (1, -1)]
    blows[1] *= rng.random() < 0.7
    arms = [_striking(guard, blow, 0.65, times, rng) for blow in blows]
    lunge, twist = rng.uniform(0, 0.1) * blows[0], rng.uniform(0, 0.6) * (blows[0] - blows[1])
    return _from_rest(arms, bout(times, rng), times, rng, lunge, twist)


def punch(times: Floats, rng: Generator) -> Mime:
    """One blow, with the body behind it: drawn back, struck, held and taken back."""
    start = rng.uniform(-1.4, 0.7)
    moments = start + rng.uniform((0.05, 0.12, 0.01, 0.2), (0.35, 0.35, 0.5, 0.5)).cumsum()
    blow = eased(np.interp(times, moments, (0, 1, 1, 0.3)))
    arms = [_striking(rng.uniform((0, -0.7, -0.3), (0.45, 0.15, 0.3)), blow, 0.9, times, rng)]
    if rng.random() < 0.5:
        arms.append(_striking(rng.uniform(*_GUARD), 0 * blow, 0.9, times, rng))
    acting = between(times, start, moments[-2], rng.uniform(0.3, 0.6))
    lunge = rng.uniform(0, 0.9) * _lunging(times, start)
    return _from_rest(arms, acting, times, rng, lunge, _turning(blow, rng))


def throw(times: Floats, rng: Generator) -> Mime:
    """Overarm: drawn back beside the head, let go high in front, and followed through."""
    start = rng.uniform(-1.3, 0.5)
    moments = start + rng.uniform((0, 0.1, 0.12, 0.12), (0.05, 0.5, 0.3, 0.35)).cumsum()
    low = (0, 0.1, 0), (0.1, 0.25, -0.5), (-0.1, 0.3, 0.6), (-0.5, -0.7, 0.5)
    high = (0.4, 0.4, 0.3), (0.5, 0.65, -0.05), (0.3, 0.8, 0.9), (0.1, -0.1, 0.9)
    arm = reaching(through(rng.uniform(low, high), moments, times), rng.uniform(0.8, 1.5))
    acting = between(times, start, moments[-1], rng.uniform(0.35, 0.7))
    lunge = rng.uniform(0, 0.7) * _lunging(times, moments[1])
    let_go = eased(np.interp(times, moments[[1, 3]], (0, 1)))
    return _from_rest([arm], acting, times, rng, lunge, _turning(let_go, rng))


def drink(times: Floats, rng: Generator) -> Mime:
    """A hand comes before the mouth, and rises as the cup tips."""
    start, seconds = rng.uniform(-2, 0.6), rng.uniform(0.8, 2.5)
    tipped = between(times, start + seconds / 2, start + seconds / 2, seconds / 2)
    path = rng.uniform((-0.3, 0, 0.3), (-0.08, 0.2, 0.45)) + np.outer(tipped, (0, 0.12, 0))
    arm = reaching(path, rng.uniform(0.3, 1.2), (-0.5, 0, 0))
    acting = between(times, start, start + seconds, rng.uniform(0.6, 1))
    return _from_rest([arm], acting, times, rng)


def raise_hand(times: Floats, rng: Generator) -> Mime:
    place = rng.uniform((-0.1, 0.55, 0), (0.45, 1.1, 0.35)) + sway(times, rng)
    arm = reaching(place, rng.uniform(0.8, 1.6), (0, 0.5, 0))
    return _from_rest([arm], bout(times, rng), times, rng)


def talk(times: Floats, rng: Generator) -> Mime:
    """Hands that go from place to place before the chest and face, as in explaining or signing."""
    moments = rng.uniform(0.5, 1.5, 30).cumsum() * spread(rng, 0.25, 0.9)
    moments -= moments.mean()
    centre = rng.uniform((-0.3, -0.7, 0.25), (0.2, 0.15, 0.55))
    arms = []
    for _ in range(2):
        places = centre + rng.normal(0, (0.17, 0.22, 0.1), (30, 3)) * rng.uniform(0.3, 1.2)
        path = through(places, moments, times)
        path[:, 1] = path[:, 1].clip(max=0.45)
        arms.append(reaching(path, rng.uniform(0.2, 1), rng.normal(0, 0.4, 3)))
    arms = [arms, arms[:1], arms[:1] * 2][rng.choice(3, p=(0.45, 0.35, 0.2))]
    return _from_rest(arms, bout(times, rng), times, rng)


def stress(times: Floats, rng: Generator) -> Mime:
    """Both hands beat time to speech, before the chest. They never meet, and so do not clap."""
    beat = np.sin(beats(times, spread(rng, 0.6, 2.5), rng)) * (0.7 + 0.3 * drift(times, rng))
    path = rng.uniform((0.05, -0.7, 0.3), (0.35, -0.2, 0.6)) + sway(times, rng)
    path += np.outer(beat, rng.uniform(-0.15, 0.15, 3))
    arm = reaching(path, rng.uniform(0.2, 1))
    return _from_rest([arm, arm], bout(times, rng), times, rng)


def touch(times: Floats, rng: Generator) -> Mime:
    """A hand at the cheek, an ear, the glasses or the hair, which may rub or scratch."""
    rubbing = np.sin(beats(times, rng.uniform(1, 4), rng)) * rng.uniform(0, 0.05)
    path = rng.uniform((-0.3, 0.15, -0.05), (0, 0.55, 0.25)) + np.outer(rubbing, (0.3, 1, 0))
    arm = reaching(path + sway(times, rng), rng.uniform(0.2, 1.4), (-0.3, 0.3, 0))
    return _from_rest([arm], bout(times, rng), times, rng)


def reach(times: Floats, rng: Generator) -> Mime:
    """A hand held out, to point or to take something; when it is low, it may be shaken."""
    place = rng.uniform((-0.4, -0.8, 0.5), (0.3, 0.15, 1)) + sway(times, rng)
    shaking = np.sin(beats(times, rng.uniform(1.5, 3.5), rng)) * rng.uniform(0, 0.1)
    place[:, 1] += shaking * (place[0, 1] < -0.3)
    start = rng.uniform(-2, 0.7)
    acting = between(times, start, start + rng.uniform(1, 3), rng.uniform(0.5, 1))
    lunge = rng.uniform(0, 0.6) * _lunging(times, start - 0.3)
    arm = reaching(place, rng.uniform(0.1, 0.7))
    return _from_rest([arm], acting, times, rng, lunge, rng.uniform(0, 0.5))


def hold_up(times: Floats, rng: Generator) -> Mime:
    """A forearm held as for a wave, which stays or only drifts."""
    arm = swinging(drift(times, rng) * rng.random(), spread(rng, 0.08, 0.6), rng)
    return replace(_from_rest([arm], bout(times, rng), times, rng), like=("raise hand", "drink"))


def _from_rest(
    arms: list[Floats],
    acting: Floats,
    times: Floats,
    rng: Generator,
    lunge: Floats | float = 0,
    twist: Floats | float = 0,
) -> Mime:
    """One arm or two rise from hanging, or from a lap or a desk, where the other one stays."""
    low, high = _HANGING if rng.random() < 0.65 else _ON_A_DESK
    place, flare = rng.uniform(low, high), rng.uniform(0.2, 0.9)
    rest = [reaching(place + rng.normal(0, 0.04, 3) + sway(times, rng), flare) for _ in range(2)]
    moved = [raised(before, arm, acting) for before, arm in zip(rest, arms, strict=False)]
    return Mime(acting, moved + rest[len(arms) :], forwards=lunge, twist=twist * acting)


def _striking(drawn: Floats, blow: Floats, least: float, times: Floats, rng: Generator) -> Floats:
    """A fist that goes from `drawn` to `least` or more in front, straight or in a hook."""
    target = rng.uniform((-0.45, -0.3, least), (0.1, 0.35, 1.1))
    path = drawn + np.outer(blow, target - drawn) + sway(times, rng)
    path[:, 0] += rng.exponential(0.5) * blow * (1 - blow)
    return reaching(path, rng.uniform(0.1, 1.3))


def _turning(done: Floats, rng: Generator) -> Floats:
    """The shoulders wind up, and come round with the arm."""
    return np.interp(done, (0, 1), rng.uniform((-1, 0), (0, 1.1)))


def _lunging(times: Floats, start: float) -> Floats:
    """A step forwards that is under way at `start`, and is taken back after a second."""
    return between(times, start + 0.3, start + 1.1, 0.6)
