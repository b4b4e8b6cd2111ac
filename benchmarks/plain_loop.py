"""What a user would write without mtrgcn, just to find poses: `python -m ... VIDEO...`."""

import os
import sys
import time

import cv2
import mediapipe as mp


def find_poses(video: str, *, live: bool) -> int:
    """Returns the number of frames. Live, they come at the video's own speed."""
    capture, start, frames = cv2.VideoCapture(video), time.perf_counter(), 0
    with mp.solutions.pose.Pose() as pose:
        while (frame := capture.read())[0]:
            pose.process(cv2.cvtColor(frame[1], cv2.COLOR_BGR2RGB))
            frames += 1
            if live:
                due = start + frames / capture.get(cv2.CAP_PROP_FPS)
                time.sleep(max(due - time.perf_counter(), 0))
    return frames


if __name__ == "__main__":
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # MediaPipe logs for each video
    for path in sys.argv[1:]:
        find_poses(path, live=False)
