"""From a camera, a file or the demo to frames, and from frames to each person's landmarks."""
