"""Everything besides its weights that is needed to use a model."""

from typing import Literal, Self

from pydantic import Field, model_validator

from converters.clip import Space
from converters.layouts import LayoutName
from converters.settings import Settings
from mtrgcn.model.settings import NetworkSettings

Stream = Literal["joint", "bone", "joint-motion", "bone-motion"]
Limbs = Literal["arms", "legs"]


class Window(Settings):
    """What the network is shown at once."""

    sampler: Literal["slide", "resize", "pick"]
    """How training cuts it from a clip. `slide` takes a fixed time, and has a label for each step.
    The others stretch a whole clip, by interpolating (NTU) or by repeating frames (NW-UCLA)."""
    seconds: float = Field(ge=0.5, le=30)
    """The time that it covers on a camera or a video."""
    frames: int = Field(ge=8, le=512)
    bodies: Literal[1, 2] = 1
    empty_slot: Literal["zero", "copy"] = "zero"
    """What stands in for a second body that is not there."""


class Taught(Settings):
    """What `teach` has added to a trained network."""

    base: tuple[str, ...] = Field(min_length=2, max_length=10_000)
    """The network's own classes. Those that the model no longer lists count as `other`."""
    actions: tuple[str, ...] = Field(min_length=1, max_length=1000)


class ModelSpec(Settings):
    classes: tuple[str, ...] = Field(min_length=2, max_length=10_000)
    layout: LayoutName
    preprocessing: Literal["camera", "centre", "min-max", "align"]
    stream: Stream = "joint"
    window: Window
    network: NetworkSettings = NetworkSettings()
    needs: dict[Limbs, tuple[str, ...]] = Field(default_factory=dict)
    """Classes that are never reported while these limbs are out of view."""
    split: str
    """Which takes were trained on, and which were kept for testing."""
    fusion_weight: float = Field(1.0, gt=0)
    taught: Taught | None = None

    @property
    def network_classes(self) -> tuple[str, ...]:
        """Those that MTR-GCN itself scores."""
        return self.taught.base if self.taught else self.classes

    @property
    def space(self) -> Space:
        return "image" if self.preprocessing == "camera" else "metres"

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if len(set(self.classes)) < len(self.classes):
            raise ValueError("a class is listed twice")
        if unknown := {name for names in self.needs.values() for name in names} - {*self.classes}:
            raise ValueError(f"`needs` names {min(unknown)!r}, which is not a class")
        if self.preprocessing == "camera" and self.stream != "joint":
            raise ValueError(
                "camera preprocessing holds bones and motion already; use stream=joint"
            )
        return self
