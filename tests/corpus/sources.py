"""Small made-up sources, each in its own layout."""

import io
import os
import random
from dataclasses import replace

import numpy as np
from songs import random_song

from cantilena import export
from cantilena.song import Note

WORDS = """time day night rain sun moon star road home heart dream song wind sea sky fire stone
bird tree hill light dark gold blue green cold warm long old young run fly fall rise call wait
walk sleep know find hold keep give take see hear you me we they and with from through""".split()


def own_song(seed, words=None, transposed=0):
    """A song that shares neither words nor tune with another seed's."""
    song, rng = random_song(seed, lines=8, meter="4/4"), random.Random(words or seed)
    return song.with_syllables(
        replace(
            syllable,
            text=rng.choice(WORDS),
            ends_word=True,
            notes=tuple(Note(n.start, n.length, n.pitch + transposed) for n in syllable.notes),
        )
        for syllable in song.syllables
    )


def save(path, song):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(export.to_bytes(song, path.suffix))


def folder_of(folder, seeds, suffix=".json"):
    for seed in seeds:
        save(folder / f"{seed}{suffix}", own_song(seed))
    return folder


# Four bars of a pop verse of our own: a pickup, pushed beats, and long notes on the downbeats.
_BEATS = [-1, -0.5, 0, 1, 1.5, 2.5, 3.5, 4, 7, 7.5, 8, 9, 9.5, 10.5, 11, 11.5, 12]
_PITCHES = [60, 62, 64, 64, 65, 67, 65, 64, 60, 62, 64, 64, 62, 60, 62, 59, 60]


def pop_tune(verses=6):
    """Onsets in beats from a downbeat, and pitches."""
    beats = np.concatenate([np.array(_BEATS) + 4 + 16 * verse for verse in range(verses)])
    return beats, np.tile(_PITCHES, verses)


def npy(*lists):
    array = np.empty((1, len(lists)), object)
    array[0] = [None] * len(lists)
    for place, values in enumerate(lists):
        array[0, place] = values
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def lakh_file(onsets, pitches, texts=("ri", "ver", "home")):
    gaps = np.diff(onsets, prepend=onsets[0]).tolist()
    return npy(
        [[gap, 0.22, 440.0, 90.0] for gap in gaps],
        [[float(pitch), 1.0, 0.0] for pitch in pitches],
        [texts[index % len(texts)] for index in range(len(gaps))],
    )


def halved(number):
    """Work for a worker, which three kills."""
    if number == 3:
        os._exit(1)
    return number / 2
