import numpy as np
import pytest

from cantilena.errors import CantilenaError
from cantilena.papers.lstm_gan import LyricVectors
from cantilena.papers.lstm_gan.vectors import Table

TABLE = Table(["day", "sing", "singer", "sun"], np.array([[1.0, 0], [0, 2], [0, 4], [3, 2]]))


@pytest.mark.parametrize(
    ("text", "vector"),
    [("Sun,", [3, 2]), ("singing", [0, 3]), ("singers", [0, 4]), ("月", [1, 2]), ("_", [1, 2])],
)
def test_an_unseen_word_takes_after_those_that_begin_like_it(text, vector):
    assert TABLE.vector(text).tolist() == vector


def test_neighbours_come_nearest_first_without_the_word_itself():
    assert [word for word, _ in TABLE.nearest("Sing", 2)] == ["singer", "sun"]


def test_the_shipped_vectors_know_what_goes_together():
    vectors = LyricVectors.load()
    assert [vectors.words.nearest(w, 1)[0][0] for w in ("santa", "two")] == ["claus", "three"]
    (joined,) = vectors.embed(["river"], ["er"])
    assert joined.tolist() == [*vectors.words.vector("river"), *vectors.syllables.vector("er")]


def test_vectors_come_back_as_saved(tmp_path):
    LyricVectors(TABLE, TABLE).save(tmp_path)
    words = LyricVectors.load(tmp_path).words
    assert (words.tokens, words.vectors.tolist()) == (TABLE.tokens, TABLE.vectors.tolist())


def test_a_damaged_file_names_the_remedy(tmp_path):
    (tmp_path / "vectors.npz").write_bytes(b"PK\x03\x04 damaged")
    with pytest.raises(CantilenaError, match="train embeddings"):
        LyricVectors.load(tmp_path)
