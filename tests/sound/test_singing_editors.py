import json
from dataclasses import replace

import pytest
import yaml
from songs import random_song

from cantilena import export
from cantilena.export.options import WriteOptions
from cantilena.song import Line, Meter, MeterChange, Note, Section, Song, Syllable, TempoChange


def song_of(*syllables, **fields):
    return Song((Section((Line(syllables),)),), **fields)


def notes_in(song, suffix):
    data = export.to_bytes(song, suffix)
    if suffix == ".ustx":
        notes = yaml.safe_load(data)["voice_parts"][0]["notes"]
        return [(n["position"], n["duration"], n["lyric"]) for n in notes]
    notes = json.loads(data)["tracks"][0]["mainGroup"]["notes"]
    return [(n["onset"] // 1470000, n["duration"] // 1470000, n["lyrics"]) for n in notes]


@pytest.mark.parametrize(("suffix", "held"), [(".ustx", "+~"), (".svp", "-")])
def test_words_sit_on_notes_as_the_editors_expect(suffix, held):
    song = song_of(
        Syllable("“Riv", (Note(0, 200, 60), Note(240, 240, 62)), False),
        Syllable("er,”", (Note(480, 200, 64),)),
        Syllable("ice-", (Note(720, 240, 64),), False),
        Syllable("cold", (Note(960, 240, 64),)),
        Syllable("I’m", (Note(1200, 240, 64),)),
        Syllable("_", (Note(1440, 240, 64),)),
        Syllable("", (Note(1680, 240, 64),)),
        Syllable("月", (Note(1920, 240, 64),), False),
        Syllable("亮。", (Note(2160, 240, 64),)),
    )
    notes = notes_in(song, suffix)
    assert [n[2] for n in notes] == [
        "River",
        held,
        "+",
        "ice",
        "cold",
        "I'm",
        "la",
        "la",
        "月",
        "亮",
    ]
    assert [n[:2] for n in notes[:3]] == [(0, 240), (240, 240), (480, 200)]


@pytest.mark.parametrize("word", ["no", "null", "1e3", "0o7", "on"])
def test_words_and_titles_stay_text_in_yaml(word):
    title = 'a: [b] "c"\n- !!python/object #d'
    data = export.to_bytes(song_of(Syllable(word, (Note(0, 480, 60),)), title=title), ".ustx")
    assert data.startswith(b"ustx_version:")
    assert f'lyric: "{word}"'.encode() in data
    assert yaml.safe_load(data)["name"] == title


def test_a_short_bar_gets_its_own_metre():
    meters = (MeterChange(0, Meter()), MeterChange(1920 + 720, Meter(3, 4)))
    song = song_of(Syllable("la", (Note(0, 4000, 60),)), meters=meters)
    found = json.loads(export.to_bytes(song, ".svp"))["time"]["meter"]
    assert [tuple(m.values()) for m in found] == [(0, 4, 4), (1, 3, 8), (2, 3, 4)]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("suffix", [".ustx", ".svp"])
def test_libresvip_reads_back_the_notes_and_words(tmp_path, suffix, language):
    manager = pytest.importorskip("libresvip.extension.manager")
    converter = manager.plugin_manager.plugins["svs"][suffix[1:]]
    for seed in range(5):
        song = replace(
            random_song(seed, language), tempos=(TempoChange(0, 90.0), TempoChange(5760, 120.0))
        )
        path = tmp_path / f"song{suffix}"
        path.write_bytes(export.to_bytes(song, suffix, WriteOptions(harmony=True)))
        project = converter.load(path, {})
        melody, harmony = (track.note_list for track in project.track_list)
        assert [(n.start_pos, n.length, n.key_number) for n in melody] == [
            (n.start, n.length, n.pitch) for n in song.notes
        ]
        words = "".join(n.lyric for n in melody if n.lyric not in "+-")
        assert words == "".join(song.lyrics.replace(",", "").split())
        assert [n.lyric for n in harmony] == [n.lyric for n in melody]
        assert [tempo.bpm for tempo in project.song_tempo_list] == [90, 120]
        meter = project.time_signature_list[0]
        assert Meter(meter.numerator, meter.denominator) == song.meter
