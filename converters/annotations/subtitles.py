"""Segments as subtitles: WebVTT and SRT."""

from html import escape

from converters.annotations.segment import Labelling, in_order


def to_vtt(result: Labelling) -> str:
    return "WEBVTT\n\n" + _cues(result, ".")


def to_srt(result: Labelling) -> str:
    return _cues(result, ",")


def _cues(result: Labelling, decimal_mark: str) -> str:
    def clock(seconds: float) -> str:
        whole, thousandths = divmod(round(seconds * 1000), 1000)
        hours, minutes = divmod(whole // 60, 60)
        return f"{hours:02}:{minutes:02}:{whole % 60:02}{decimal_mark}{thousandths:03}"

    cues, several = [], result.people != [0]
    for number, segment in enumerate(in_order(result.segments), 1):
        text = escape(" ".join(segment.label.split()), quote=False)
        who = f"person {segment.person}: " if several else ""
        cues.append(f"{number}\n{clock(segment.start)} --> {clock(segment.end)}\n{who}{text}\n\n")
    return "".join(cues)
