"""The shipped networks, through the public verbs."""

from dataclasses import replace

import numpy as np
import pytest
from lyrics import random_lyric
from songs import random_song

import cantilena
from cantilena.cli import main
from cantilena.papers.icomposer import MODELS
from cantilena.papers.icomposer.model import Model
from cantilena.papers.icomposer.scoring import compared, pairs_of
from cantilena.papers.icomposer.tokens import FIRST, UNKNOWN, parts
from cantilena.song import Line, Note, Section, Song, Syllable
from cantilena.text import mandarin, parse_lyrics


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("seed", range(4))
def test_every_character_is_sung_once_and_a_chorus_returns(model, seed):
    text = random_lyric(seed, "zh") + "\n\n[Outro]\n龘靐齉 baby 𠀀\n好"
    song = cantilena.compose(text, model=model, seed=seed, meter=["4/4", "6/8"][seed % 2])
    assert (song.lyrics, song.model) == (parse_lyrics(text).lyrics, model)
    choruses = [section for section in song.sections if section.role == "chorus"]
    assert len({tuple(n.pitch for line in s.lines for n in line.notes) for s in choruses}) == 1
    assert all(line.start % song.meter.bar_ticks == 0 for line in song.lines)


def test_the_seed_decides_the_tune_and_the_tempo_only_its_speed():
    def notes(**options):
        return cantilena.compose(random_lyric(0, "zh"), model="icomposer", **options).notes

    assert notes(seed=1) == notes(seed=1, tempo=60) != notes(seed=2)


def test_the_pitch_baseline_is_the_papers():
    song = cantilena.compose(
        "".join(map(chr, range(20_000, 20_300))), model="icomposer-baseline", seed=0
    )
    assert {note.pitch for note in song.notes} == set(range(60, 81))


def test_english_is_refused():
    with pytest.raises(cantilena.CantilenaError, match="Mandarin words only"):
        cantilena.compose("hello river", model="icomposer")


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("seed", range(4))
def test_each_note_group_gets_one_character(model, seed):
    tune = random_song(seed)
    song = cantilena.write_lyrics(tune, model=model, seed=seed)
    assert [s.notes for s in song.syllables] == [s.notes for s in tune.syllables]
    assert all(mandarin.CHARACTER.fullmatch(s.text) and s.tone for s in song.syllables)
    assert song == cantilena.write_lyrics(tune, model=model, seed=seed)


@pytest.mark.parametrize("length", [1, 21, 500])
def test_a_line_of_any_length_and_pitch_gets_words(length):
    notes = (Note(240 * i, 240, 37 * i % 128) for i in range(length))
    tune = Song((Section((Line(tuple(Syllable("", (note,)) for note in notes)),)),))
    assert len(cantilena.write_lyrics(tune, model="icomposer", seed=0).lyrics) == length


def test_new_words_keep_a_traditional_songs_script():
    song = cantilena.compose("晚風吹過小河邊\n" + "月亮掛在樹梢上" * 9, model="icomposer", seed=0)
    assert mandarin.is_traditional(cantilena.write_lyrics(song, model="icomposer", seed=0).lyrics)


def test_words_around_gaps_are_not_thrown_away():
    song = cantilena.compose("晚风__小河", model="icomposer", seed=0)
    with pytest.raises(cantilena.CantilenaError, match="gaps"):
        cantilena.write_lyrics(song, model="icomposer")


def test_both_commands_take_the_model(tmp_path):
    words, tune, song = (tmp_path / name for name in ("words.txt", "tune.mid", "song.json"))
    words.write_text("晚风吹过小河旁\n月亮挂在柳梢上", "gbk")
    assert main(["compose", str(words), "-o", str(tune), "--model", "icomposer"]) == 0
    assert main(["lyrics", str(tune), "-o", str(song), "--model", "icomposer"]) == 0
    assert list(map(len, cantilena.load(song).lyrics.split())) == [7, 7]


def test_both_scripts_are_one_vocabulary_and_strangers_are_unknown():
    vocabulary, sheet = Model.load("icomposer").vocabulary, parse_lyrics("爱愛龘 oh")
    love, same, *rest = vocabulary.encode("characters", sheet.lines[0], sheet)
    assert love == same >= FIRST
    assert rest == [UNKNOWN, UNKNOWN]


def test_long_lines_are_translated_in_even_parts():
    assert list(map(len, parts(list(range(41))))) == [13, 14, 14]


def test_the_networks_beat_their_baselines_on_a_tune_they_never_saw():
    model = Model.load("icomposer")
    lines = {
        "我们在风里慢慢走": "67 67 69 72 72 69 67 67",
        "你的眼睛像天空": "64 67 69 69 67 64 62",
        "我不知道你在哪里": "64 64 67 67 69 69 67 64",
    }
    sheet = parse_lyrics("\n".join(lines))
    pitches = map(int, " ".join(lines.values()).split())
    song = sheet.with_syllables(
        replace(syllable, notes=(Note(240 * i, 240, pitch),))
        for i, (syllable, pitch) in enumerate(zip(sheet.syllables, pitches, strict=True))
    )
    for task in ("pitch", "duration", "words"):
        scores, _ = compared(model, task, pairs_of([song], task, model.vocabulary))
        assert scores["icomposer"].loss < scores["baseline"].loss
    assert scores["baseline"].loss == pytest.approx(np.log(1000))
    assert scores["baseline"].accuracy == pytest.approx(1 / 1000)


def test_a_damaged_folder_is_a_plain_error(tmp_path):
    (tmp_path / "icomposer.json").write_text("{")
    with pytest.raises(cantilena.CantilenaError, match="not an iComposer model"):
        cantilena.compose("晚风", model=tmp_path)
