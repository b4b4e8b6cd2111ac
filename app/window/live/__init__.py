"""The Live page: a camera, a video or the demo, with its actions named as they happen."""
