from dataclasses import replace
from pathlib import Path
from statistics import mean

import pytest
from songs import random_song

import cantilena
from cantilena.cli import main
from cantilena.measures import melody

HARBOUR = (Path(__file__).parents[2] / "examples" / "harbour-light.txt").read_text()


def chant(seed):
    """A song that dwells on one note a line."""
    song = random_song(seed, lines=16, meter="4/4")
    pitches = [60 + song.key.tonic + step for step in (0, 4, 7, 12)]
    return song.with_syllables(
        replace(s, notes=(replace(s.notes[0], pitch=pitches[(number + seed) % 4]),))
        for number, line in enumerate(song.lines)
        for s in line.syllables
    )


@pytest.fixture
def train(tmp_path):
    def run(*options):
        folders = [tmp_path / "songs", "-o", tmp_path / "model", "--checkpoints", tmp_path / "runs"]
        return main(["train", "composer", *map(str, folders), *options])

    (tmp_path / "songs").mkdir()
    return run


def test_a_model_adapted_to_a_folder_of_songs_takes_after_them(train, tmp_path):
    for seed in range(8):
        cantilena.save(chant(seed), tmp_path / "songs" / f"{seed}.musicxml")
    (tmp_path / "songs" / "broken.mid").write_bytes(b"MThd")
    assert train("--from", "composer", "--epochs", "4") == 0

    def same_pitch(model):
        songs = cantilena.compose(HARBOUR, model=model, seed=1, takes=4)
        return mean(melody.figures(song)["same pitch"] for song in songs)

    assert same_pitch(tmp_path / "model") > same_pitch("composer") + 0.2
    assert "adapted" in (tmp_path / "model" / "card.md").read_text()


def test_a_folder_with_nothing_to_learn_from_is_refused(train, tmp_path, capsys):
    cantilena.save(random_song(1, lines=1), tmp_path / "songs" / "short.json")
    assert train("--from", "composer") == 2
    assert "no song to learn from" in capsys.readouterr().err
