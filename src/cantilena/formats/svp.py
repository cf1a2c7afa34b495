"""A song as a Synthesizer V Studio project."""

import json
import uuid
from collections.abc import Sequence
from typing import Any

from cantilena.formats import singing_editors
from cantilena.song import QUARTER, Note, Song

_BLICKS_PER_TICK = 705_600_000 // QUARTER
_CURVES = ("pitchDelta", "vibratoEnv", "loudness", "tension", "breathiness", "voicing", "gender")
_LANGUAGES = {"en": ("english", "arpabet"), "zh": ("mandarin", "xsampa")}


def write(song: Song) -> bytes:
    parts = singing_editors.parts(song, held="-")
    project = {
        "version": 113,
        "time": {
            "meter": [
                {"index": bar, "numerator": meter.count, "denominator": meter.unit}
                for bar, meter in singing_editors.meters(song)
            ],
            "tempo": [
                {"position": change.start * _BLICKS_PER_TICK, "bpm": change.bpm}
                for change in song.tempos
            ],
        },
        "library": [],
        "tracks": [
            _track(song, order, name, notes) for order, (name, notes) in enumerate(parts.items())
        ],
        "renderConfig": {
            "destination": "./",
            "filename": "untitled",
            "numChannels": 1,
            "aspirationFormat": "noAspiration",
            "bitDepth": 16,
            "sampleRate": 44100,
            "exportMixDown": True,
        },
    }
    return json.dumps(project, ensure_ascii=False).encode()


def _track(song: Song, order: int, name: str, notes: Sequence[tuple[Note, str]]) -> dict[str, Any]:
    group = str(uuid.uuid5(uuid.NAMESPACE_OID, f"{name} {song.title} {song.lyrics}"))
    language, phoneset = _LANGUAGES.get(song.language or "", ("", ""))
    return {
        "name": name,
        "dispColor": "ff7db235",
        "dispOrder": order,
        "renderEnabled": True,
        "mixer": {"gainDecibel": 0.0, "pan": 0.0, "mute": False, "solo": False, "display": True},
        "mainGroup": {
            "name": "main",
            "uuid": group,
            "parameters": {curve: {"mode": "cubic", "points": []} for curve in _CURVES},
            "notes": [
                {
                    "onset": note.start * _BLICKS_PER_TICK,
                    "duration": note.length * _BLICKS_PER_TICK,
                    "lyrics": lyric,
                    "phonemes": "",
                    "pitch": note.pitch,
                    "attributes": {},
                }
                for note, lyric in notes
            ],
        },
        "mainRef": {
            "groupID": group,
            "blickOffset": 0,
            "pitchOffset": 0,
            "isInstrumental": False,
            "database": {"name": "", "language": language, "phoneset": phoneset},
            "dictionary": "",
            "voice": {},
        },
        "groups": [],
    }
