"""Which part is the tune, and how its notes are written down."""

import logging
import random

import pytest
from formats.karaoke import (
    BASS,
    DRUMS,
    LINES,
    PIANO,
    PITCHES,
    STARTS,
    TUNE,
    band,
    meta,
    midi,
    notes,
    read,
    texts,
)

from cantilena import CantilenaError
from cantilena.formats.midi.reader import read_aligned
from cantilena.song import Key, Meter

MIDDLE = [67, 67, 65, 65, 64, 64, 62]


def pitches(song):
    return [note.pitch for note in song.notes]


def whole_tune(verses=1):
    """Twinkle, Twinkle, from tick 0."""
    lines = [PITCHES[:7], PITCHES[7:], MIDDLE, MIDDLE, PITCHES[:7], PITCHES[7:]]
    return [
        (verse * 30720 + number * 3840 + 480 * place, 480 + 480 * (place == 6), pitch)
        for verse in range(verses)
        for number, line in enumerate(lines)
        for place, pitch in enumerate(line)
    ]


def test_the_picked_track_is_reported(caplog):
    with caplog.at_level(logging.INFO, "cantilena"):
        assert pitches(read(band(texts()))) == PITCHES
    assert "track 3:2" in caplog.text


@pytest.mark.parametrize("division", [96, 120, 384, 960])
def test_type_0_at_any_resolution(division):
    track = [*texts(), *notes(PIANO, 0), *notes(TUNE, 5), *notes(BASS, 2), *notes(DRUMS, 9)]
    song, alignment = read_aligned(midi(track, division=division))
    assert [note.start for note in song.notes] == STARTS
    assert (alignment.track, alignment.clean) == ("1:6", True)


def test_a_name_settles_two_parts_that_fit_alike():
    third = [(start, length, pitch + 4) for start, length, pitch in TUNE]
    data = midi(
        texts(),
        [*meta("track_name", name="Backing vocal"), *notes(third, 0)],
        [*meta("track_name", name="Lead vocal"), *notes(TUNE, 1)],
    )
    assert pitches(read(data)) == PITCHES
    for track in ("2", "2:1", "backing vocal", "Back"):
        assert pitches(read(data, track=track)) == [pitch + 4 for pitch in PITCHES]
    with pytest.raises(CantilenaError, match=r"no track '7'.* 3:2 \(Lead vocal\)"):
        read(data, track="7")


def test_words_that_fit_no_track_are_reported_and_not_guessed_at(caplog):
    rng = random.Random(1)
    data = midi(texts(starts=[start + rng.randint(100, 380) for start in STARTS]), notes(TUNE))
    assert read(data).lyrics.strip() == ""
    assert "No track fits the words" in caplog.text
    assert read(data, track="2").lyrics.splitlines() == LINES


@pytest.mark.parametrize("seed", range(5))
def test_a_loose_performance_is_written_on_the_beat(seed):
    rng = random.Random(seed)
    played = [(start + rng.randint(-25, 25), length - 40, pitch) for start, length, pitch in TUNE]
    song = read(band(texts(), played))
    assert [note.start for note in song.notes] == STARTS
    assert [note.length for note in song.notes] == ([480] * 6 + [960]) * 2


def test_a_performance_that_ignores_the_tempo_keeps_its_seconds(caplog):
    played = [(round(t * 1.37) + 700, round(n * 1.3), pitch) for t, n, pitch in whole_tune()]
    song = read(midi(notes(played)))
    assert "estimated" in caplog.text
    assert {note.length for note in song.notes} == {480, 960}
    seconds = [song.clock.seconds(note.start) for note in song.notes]
    assert seconds == pytest.approx([start / 960 for start, _, _ in played], abs=0.04)


def test_tempo_and_metre_changes_are_kept():
    changes = [
        *meta("set_tempo", tempo=600_000),
        *meta("set_tempo", 5760, tempo=750_000),
        *meta("time_signature", 5760, numerator=2, denominator=4),
    ]
    song = read(band([*changes, *texts()]))
    assert [song.clock.seconds(n.start) for n in song.notes[6:9]] == pytest.approx(
        [6, 7.2, 7.95], abs=0.01
    )
    assert song.meters[-1].meter == Meter(2, 4)


def test_triplets_stay_triplets():
    starts = [0, 160, 320, 480, 960, 1280, 1600, 1920]
    song = read(midi(notes((start, 150, 60 + i) for i, start in enumerate(starts))))
    assert [note.start for note in song.notes] == starts


def test_the_key_is_heard_where_the_file_has_none():
    assert read(midi(notes((t, n, pitch + 3) for t, n, pitch in whole_tune()))).key == Key(-3)


def test_without_words_the_tune_is_found_in_a_band():
    song = read(band([]))
    assert pitches(song) == PITCHES
    assert song.lyrics.strip() == ""


def test_a_pianos_tune_is_its_top_line():
    chords = [(tick, 900, pitch) for tick in range(0, 9600, 960) for pitch in (41, 48)]
    assert pitches(read(midi(notes(TUNE + chords)))) == PITCHES


def test_a_tune_without_words_falls_into_phrases_and_stanzas():
    song = read(midi(notes(whole_tune(verses=2))))
    assert [[len(line.notes) for line in s.lines] for s in song.sections] == [[7] * 6] * 2


def test_a_typed_tune_keeps_its_bar_lines_however_syncopated():
    starts = [720 + 960 * index for index in range(32)]
    song = read(midi(notes((start, 900, 60 + start % 7) for start in starts)))
    assert ([note.start for note in song.notes], len(song.meters)) == (starts, 1)


def test_bars_of_one_beat_are_no_metre():
    song = read(midi([*meta("time_signature", numerator=1, denominator=4), *notes(whole_tune())]))
    assert {change.meter for change in song.meters} == {Meter(4, 4)}


@pytest.mark.parametrize("track", [[*notes(DRUMS, 9)], [*texts()], []])
def test_only_drums_or_no_notes_is_an_error(track):
    with pytest.raises(CantilenaError, match="no notes, or only drums"):
        read(midi(track))


def test_a_riff_wrapper_is_opened():
    data = band(texts())
    assert read(b"RIFF\0\0\0\0RMIDdata" + len(data).to_bytes(4, "little") + data) == read(data)
