"""The Review page: a video's segments, to be checked and corrected."""
