"""The two skip-gram models, of words and of syllables, with the paper's settings."""

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path
from time import process_time
from typing import NamedTuple

from gensim.models import Word2Vec

from cantilena.corpus import lakh_files
from cantilena.corpus.paper_split import LAKH_SOURCE, aligned_entries, song_parts
from cantilena.errors import CantilenaError
from cantilena.papers.lstm_gan.vectors import SIZE, LyricVectors, Table, token_of
from cantilena.training.card import write_card

_LOG = logging.getLogger(__name__)
_RAREST = 3


class _Lyric(NamedTuple):
    part: str
    words: list[str]
    syllables: list[str]


def train_embeddings(data: Path, paper: Path | None, folder: Path, epochs: int, seed: int) -> None:
    """Train on every lyric but the held-out ones. The paper includes those too."""
    lyrics = list(_lakh_lyrics(data, paper) if paper else _corpus_lyrics(data))
    seen, valid = ([one for one in lyrics if one.part == part] for part in ("train", "valid"))
    began = process_time()
    vectors = LyricVectors(
        skip_gram((lyric.words for lyric in seen), epochs, seed),
        skip_gram((lyric.syllables for lyric in seen), epochs, seed),
    )
    vectors.save(folder)
    source = LAKH_SOURCE if paper else "a corpus's correctly aligned English songs"
    write_card(
        folder,
        "embeddings",
        summary=f"Skip-gram vectors of {len(vectors.words.tokens):,} words and "
        f"{len(vectors.syllables.tokens):,} syllables, {SIZE} numbers each, from {epochs} epochs "
        f"in {(process_time() - began) / 60:.1f} minutes of processor time.",
        data=f"{len(seen):,} lyrics from {source}: all but those for validation and test.",
        figures={
            "Validation words that have a vector": _share(
                [word in vectors.words for lyric in valid for word in lyric.words]
            ),
            "Validation syllables that have a vector": _share(
                [syllable in vectors.syllables for lyric in valid for syllable in lyric.syllables]
            ),
        },
        limits="`lakh-lyrics` drops every word with an apostrophe. " * bool(paper)
        + "An unseen word gets the mean vector of the words that begin most like it.",
    )


def _lakh_lyrics(lakh: Path, paper: Path) -> Iterator[_Lyric]:
    parts = song_parts(paper)
    for song in sorted(lakh_files.read_songs(lakh, lakh_files.WORDS), key=lambda song: song.name):
        words = [song.words[start] for start in song.word_starts]
        yield _Lyric(parts.get(song.name, "train"), words, song.syllables)


def _corpus_lyrics(corpus: Path) -> Iterator[_Lyric]:
    for entry in aligned_entries(corpus):
        words = ["".join(s.text for s in word) for line in entry.song.lines for word in line.words]
        yield _Lyric(entry.split, words, [syllable.text for syllable in entry.song.syllables])


def skip_gram(lyrics: Iterable[list[str]], epochs: int, seed: int) -> Table:
    sentences = [list(filter(None, map(token_of, lyric))) for lyric in lyrics]
    _LOG.info("skip-gram over %s tokens", f"{sum(map(len, sentences)):,}")
    model = Word2Vec(
        vector_size=SIZE,
        sg=1,
        window=7,
        ns_exponent=0.75,
        alpha=0.03,
        min_alpha=0.0007,
        min_count=_RAREST,
        seed=seed,
        workers=1,  # more would make the result depend on timing
    )
    model.build_vocab(sentences)
    if not len(model.wv):
        raise CantilenaError(f"no word occurs {_RAREST} times; train on more lyrics")
    model.train(sentences, total_examples=len(sentences), epochs=epochs)
    tokens = sorted(model.wv.index_to_key)
    return Table(tokens, model.wv[tokens])


def _share(flags: list[bool]) -> str:
    return f"{sum(flags) / len(flags):.1%}" if flags else "no songs"
