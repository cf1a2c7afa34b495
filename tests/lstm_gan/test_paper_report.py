import json
from pathlib import Path

import numpy as np
import pytest
from songs import random_song

pytest.importorskip("matplotlib")

import cantilena
from cantilena.cli import main
from cantilena.corpus.paper_split import paper_split
from cantilena.corpus.windows import syllable_notes
from cantilena.experiments.lstm_gan import conditioning, epochs
from cantilena.experiments.lstm_gan.exchange import read_melodies
from cantilena.papers.lstm_gan import Model
from cantilena.papers.lstm_gan.notes import snapped

NOTES = np.tile([60.0, 1, 0], (3, 20, 1))


@pytest.fixture
def evaluate(tiny, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(conditioning, "MELODIES_A_LYRIC", 8)
    return lambda options: main(["evaluate", "paper", *tiny, "--shuffles=20", *options.split()])


def test_the_report_keeps_the_groups_apart(evaluate):
    np.save("<b>.npy", NOTES)
    assert evaluate("--model lstm-gan-unconditioned --model mle --melodies <b>.npy --seeds 2") == 0
    found = json.loads(Path("paper-report.json").read_bytes())
    assert [list(found[group]) for group in ("faithful", "improved", "yours")] == [
        ["mle"], ["lstm-gan-unconditioned"], ["<b>.npy"],
    ]  # fmt: skip
    assert found["published"]["LSTM-GAN, as printed"]["statistics"]["pitch span"] == 7.7
    assert found["published"]["LSTM-GAN, released outputs"]["mean relative error"] < 1e-9
    assert found["yours"]["<b>.npy"]["statistics"]["3-note repeats"] == 17
    mle = found["faithful"]["mle"]
    first, second = mle["mmd sum by seed"]
    assert first != second
    assert mle["mmd sum"] == pytest.approx(sum(mle["mmd"].values()))
    page = Path("paper-report.html").read_text(encoding="utf-8")
    assert page.count("<img") == page.count('<tbody class="published">') == 5
    assert "unconditioned</th><td>128</td><td>5</td>" in page
    assert "&lt;b&gt;.npy" in page
    assert "<b>" not in page


def test_a_gumbel_gan_is_scored_before_and_after_its_adversarial_stage(evaluate):
    assert evaluate("--model gumbel-gan --part valid --seeds 1 -o found.json") == 0
    found = json.loads(Path("found.json").read_bytes())
    assert list(found["improved"]) == ["gumbel-gan, likelihood only", "gumbel-gan"]
    assert (found["rows"], found["published"]) == (4, {})


def test_exported_notes_score_as_human(evaluate):
    assert evaluate("--export rows") == 0
    stored = np.load("rows/test.npz")
    assert stored["embeddings"].shape == (3, 20, 20)
    table = [line.split("\t") for line in Path("rows/test.tsv").read_text().splitlines()]
    assert table[2][:4] == ["1", "test2@0", "1", " ".join(stored["syllables"][1])]
    np.save("mine.npy", stored["notes"])
    assert evaluate("--melodies mine.npy -o found.json") == 0
    mine = json.loads(Path("found.json").read_bytes())["yours"]["mine.npy"]
    assert (mine["worst relative error"], mine["bleu"]["4"], mine["scale agreement"]) == (0, 1, 1)
    assert mine["shuffles"]["duration"]["mean absolute difference"]["unshuffled"] == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-o kept.json", "--force"),
        ("-o report.pdf", ".html or .json"),
        ("--model x", "not a model"),
    ],
)
def test_mistakes_are_refused_and_lose_nothing(evaluate, capsys, options, message):
    Path("kept.json").write_text("mine")
    assert evaluate(options) == 2
    assert message in capsys.readouterr().err
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("kept.json", "mine")]


def test_the_shuffle_test_sees_a_model_that_knows_the_song():
    human = snapped(np.random.default_rng(0).uniform([60, 0, 0], [70, 4, 4], (30, 20, 3)))
    knows, guesses = conditioning.shuffle_tests(human, [human, np.ones_like(human)], 99)
    assert knows["rest"]["mean absolute difference"]["songs"]["p"] == 0.01
    assert guesses["rest"]["mean absolute difference"]["songs"]["p"] == 1


def test_one_lyric_is_shown_at_the_papers_epochs(tiny):
    split = paper_split(Path(tiny[0]), Path(tiny[0]))
    history = Model.load("lstm-gan").history
    assert epochs.examples(history, split) == []
    history = {"example_id": "valid0@0", "examples": [history["examples"][0]] * 400}
    shown = epochs.examples(history, split)
    assert [example.epoch for example in shown] == [1, 51, 351]
    assert shown[0].song.lyrics.split()[0] == split.valid.words[0, 0]
    roll, spectrum, _ = epochs.picture(shown[:1], "red").axes
    assert len(roll.patches) == 20
    assert np.ptp(spectrum.images[0].get_array()) > 40


def test_a_folder_holds_songs_or_arrays_in_the_order_of_their_numbers(tmp_path):
    song = random_song(1)
    cantilena.save(song, tmp_path / "001.mid")
    np.save(tmp_path / "0.npy", NOTES[0] + 0.1)
    (tmp_path / ".DS_Store").touch()
    ((first, second),) = read_melodies(tmp_path, 2)
    assert (first == NOTES[0]).all()
    assert (second == snapped(syllable_notes(song)[:20])).all()
    with pytest.raises(cantilena.CantilenaError, match="no file for row 2"):
        read_melodies(tmp_path, 3)


@pytest.mark.parametrize(
    ("array", "message"),
    [
        (NOTES[:2], "give 3 x 20"),
        (NOTES[..., ::-1], "not MIDI pitch"),
        (NOTES * np.nan, "NaN"),
        (NOTES.astype(object), "not an array of numbers"),
    ],
)
def test_a_wrong_array_names_the_cause(tmp_path, array, message):
    np.save(tmp_path / "mine.npy", array)
    with pytest.raises(cantilena.CantilenaError, match=rf"mine\.npy: .*{message}"):
        read_melodies(tmp_path / "mine.npy", 3)
