import pytest

from cantilena.measures import lyrics
from cantilena.text import parse_lyrics


@pytest.mark.parametrize(
    ("text", "held"),
    [
        ("By night\nA light", True),
        ("By night\nAll night!", False),
        ("By night\nA line", False),
        ("月光\n故乡", True),
        ("月光\n阳光", False),
    ],
)
def test_a_rhyme_is_one_sound_on_two_words(text, held):
    assert lyrics.rhymes_held(parse_lyrics(text), "AA") == [held]


def test_a_scheme_starts_afresh_in_each_section_and_when_it_runs_out():
    song = parse_lyrics("one\ntwo\nthree\nfour\nfive\nsix\n\nred\ngreen\nblue")
    assert lyrics.rhyme_groups(song, "a x a") == [[0, 2], [3, 5], [6, 8]]


def test_counts_of_endings_repeats_and_keywords():
    song = parse_lyrics("Run run to the\nSeaside town\nSeaside town\nHold on, love")
    assert lyrics.dangling(song) == 0.25
    assert lyrics.adjacent_repeats(song) == pytest.approx(1 / 7)
    assert lyrics.distinct([song]) == pytest.approx(8 / 9)
    assert lyrics.mentions(song, "seaside") and not lyrics.mentions(song, "sea")


def test_shared_runs_cross_lines_and_ignore_punctuation():
    training = ["so we'll go, no more\na roving", "床前明月光"]
    texts = ["We'll go no\nmore today", "看明月光", "xyz"]
    assert lyrics.longest_shared_runs(texts, training) == [4, 3, 0]
