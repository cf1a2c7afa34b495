"""A song as an OpenUtau project."""

from typing import Any

import yaml

from cantilena.formats import singing_editors
from cantilena.song import QUARTER, Note, Song

_PHONEMIZERS = {
    "en": "OpenUtau.Plugin.Builtin.ArpasingPhonemizer",
    "zh": "OpenUtau.Plugin.Builtin.ChineseCVVCPhonemizer",
}
_VIBRATO_SECONDS = 0.6


class _Text(str):
    """The user's words, always quoted: YAML's versions differ on whether `no` or `1e3` is text."""


class _Dumper(yaml.CSafeDumper):
    pass


_Dumper.add_representer(
    _Text, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text[:], '"')
)


def write(song: Song) -> bytes:
    parts = singing_editors.parts(song, held="+~")
    phonemizer = _PHONEMIZERS.get(song.language or "", "OpenUtau.Core.DefaultPhonemizer")
    clock = song.clock
    project = {
        # OpenUtau knows the format by this key in the first ten lines.
        "ustx_version": "0.6",
        "name": _Text(song.title or "Song"),
        "resolution": QUARTER,
        "bpm": song.tempo,
        "beat_per_bar": song.meter.count,
        "beat_unit": song.meter.unit,
        "key": song.key.tonic,
        "time_signatures": [
            {"bar_position": bar, "beat_per_bar": meter.count, "beat_unit": meter.unit}
            for bar, meter in singing_editors.meters(song)
        ],
        "tempos": [{"position": change.start, "bpm": change.bpm} for change in song.tempos],
        "expressions": {},
        "tracks": [{"track_name": name, "phonemizer": phonemizer} for name in parts],
        "voice_parts": [
            {
                "name": name,
                "track_no": number,
                "position": 0,
                "duration": song.end,
                "notes": [
                    _note(note, lyric, clock.seconds(note.end) - clock.seconds(note.start))
                    for note, lyric in notes
                ],
            }
            for number, (name, notes) in enumerate(parts.items())
        ],
        "wave_parts": [],
    }
    return yaml.dump(
        project,
        Dumper=_Dumper,
        encoding="utf-8",
        allow_unicode=True,
        sort_keys=False,
        default_flow_style=None,
    )


def _note(note: Note, lyric: str, seconds: float) -> dict[str, Any]:
    """A note with a short glide into it, and vibrato if it is long."""
    glide = [{"x": milliseconds, "y": 0, "shape": "io"} for milliseconds in (-40, 40)]
    percent = 65 if seconds >= _VIBRATO_SECONDS else 0
    return {
        "position": note.start,
        "duration": note.length,
        "tone": note.pitch,
        "lyric": _Text(lyric),
        "pitch": {"data": glide, "snap_first": True},
        "vibrato": {"length": percent, "period": 180, "depth": 25, "in": 25, "out": 10},
    }
