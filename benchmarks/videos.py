"""Videos of a chosen size and length, made from any clip of a person."""

from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

import av
import numpy as np

from mtrgcn.capture.frame import Picture
from mtrgcn.capture.video import read_video
from mtrgcn.capture.writer import PictureTrack


def write_looped(
    source: Path, path: Path, seconds: float, size: tuple[int, int], fps: int = 30
) -> Path:
    """`source` forwards and backwards, so that its person never jumps, between black bars."""

    def fitted(picture: Picture) -> Picture:
        scale = min(size[0] / picture.shape[1], size[1] / picture.shape[0])
        height, width = (int(side * scale) for side in picture.shape[:2])
        scaled = av.VideoFrame.from_ndarray(picture, "rgb24").to_ndarray(width=width, height=height)
        canvas, left = np.zeros((size[1], size[0], 3), np.uint8), (size[0] - width) // 2
        canvas[:height, left : left + width] = scaled
        return canvas

    pictures = [fitted(frame.picture) for frame in islice(read_video(source), 300)]
    looped = islice(cycle(pictures + pictures[::-1]), round(seconds * fps))
    with (
        av.open(path, "w") as output,
        closing(PictureTrack(output, pictures[0], "veryfast")) as track,
    ):
        for index, picture in enumerate(looped):
            track.add(picture, index / fps)
    return path


def repeated(source: Path, path: Path, times: int) -> Path:
    """One of those several times over, without encoding it again."""
    with av.open(source) as short, av.open(path, "w") as output:
        stream = short.streams.video[0]
        copy = output.add_stream_from_template(stream)
        packets = [
            (bytes(p), p.pts or 0, p.dts or 0, p.is_keyframe) for p in short.demux(stream) if p.size
        ]
        length = max(pts for _, pts, _, _ in packets) * len(packets) // (len(packets) - 1)
        for shift in range(0, times * length, length):
            for data, pts, dts, is_keyframe in packets:
                packet = av.Packet(data)
                packet.pts, packet.dts, packet.is_keyframe = pts + shift, dts + shift, is_keyframe
                packet.stream, packet.time_base = copy, stream.time_base or packet.time_base
                output.mux(packet)
    return path
