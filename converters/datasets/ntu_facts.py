"""NTU RGB+D (Shahroudy et al., CVPR 2016; Liu et al., TPAMI 2020): its names and its gaps."""

import re
from functools import cache
from pathlib import Path

ACTIONS = (
    "drink water", "eat meal/snack", "brushing teeth", "brushing hair", "drop", "pick up", "throw",
    "sitting down", "standing up", "clapping", "reading", "writing", "tear up paper", "wear jacket",
    "take off jacket", "wear a shoe", "take off a shoe", "wear glasses", "take off glasses",
    "put on a hat/cap", "take off a hat/cap", "cheer up", "hand waving", "kicking something",
    "reach into pocket", "hopping", "jump up", "make/answer a phone call",
    "playing with phone/tablet", "typing on a keyboard", "pointing to something", "taking a selfie",
    "check time (from watch)", "rub two hands together", "nod head/bow", "shake head", "wipe face",
    "salute", "put the palms together", "cross hands in front (say stop)", "sneeze/cough",
    "staggering", "falling", "touch head (headache)", "touch chest (stomachache/heart pain)",
    "touch back (backache)", "touch neck (neckache)", "nausea or vomiting",
    "use a fan/feeling warm", "punching/slapping other person", "kicking other person",
    "pushing other person", "pat on back of other person", "point finger at other person",
    "hugging other person", "giving something to other person", "touch other person's pocket",
    "handshaking", "walking towards each other", "walking apart from each other",
    "put on headphone", "take off headphone", "shoot at the basket", "bounce ball",
    "tennis bat swing", "juggling table tennis balls", "hush", "flick hair", "thumb up",
    "thumb down", "make ok sign", "make victory sign", "staple book", "counting money",
    "cutting nails", "cutting paper", "snapping fingers", "open bottle", "sniff (smell)",
    "squat down", "toss a coin", "fold paper", "ball up paper", "play magic cube",
    "apply cream on face", "apply cream on hand back", "put on bag", "take off bag",
    "put something into a bag", "take something out of a bag", "open a box", "move heavy objects",
    "shake fist", "throw up cap/hat", "hands up (both hands)", "cross arms", "arm circles",
    "arm swings", "running on the spot", "butt kicks", "cross toe touch", "side kick", "yawn",
    "stretch oneself", "blow nose", "hit other person with something",
    "wield knife towards other person", "knock over other person", "grab other person's stuff",
    "shoot at other person with a gun", "step on foot", "high-five", "cheers and drink",
    "carry something with other person", "take a photo of other person", "follow other person",
    "whisper in other person's ear", "exchange things with other person",
    "support somebody with hand", "finger-guessing game (rock-paper-scissors)",
)  # fmt: skip
NAME = re.compile(r"S(\d{3})C(\d{3})P(\d{3})R(\d{3})A(\d{3})", re.IGNORECASE)
"""Setup, camera, performer, repetition, action."""


@cache
def missing() -> frozenset[str]:
    """The 535 samples that the authors list as having no usable skeleton.

    A line of the file is a setup, and then groups of `camera/performer/repetition actions`.
    """
    names: set[str] = set()
    for line in Path(__file__).with_name("ntu_missing.txt").read_text("ascii").splitlines():
        setup, groups = line.removeprefix("S").split(":")
        for group in groups.split(";"):
            camera, performer, repetition, *actions = map(int, re.findall(r"\d+", group))
            take = f"S{int(setup):03}C{camera:03}P{performer:03}R{repetition:03}"
            names.update(f"{take}A{action:03}" for action in actions)
    return frozenset(names)
