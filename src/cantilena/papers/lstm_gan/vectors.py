"""Lyric vectors: skip-gram embeddings of words and of syllables, ten numbers each.

vectors = LyricVectors.load()
vectors.words.nearest("night")       # [(word, cosine), ...]
vectors.syllables.vector("ing")
"""

import io
import zipfile
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from cantilena.errors import CantilenaError
from cantilena.files import write_bytes
from cantilena.runtime import WEIGHTS

SIZE = 10
FILE = "vectors.npz"
SHIPPED = WEIGHTS / "embeddings"
_FORMAT = 1


def token_of(text: str) -> str:
    """A word or syllable as the tables spell it: lower case, without punctuation."""
    return "".join(filter(str.isalnum, text.casefold()))


@dataclass(frozen=True, eq=False)
class Table:
    tokens: list[str]
    """In alphabetical order."""
    vectors: np.ndarray

    def __contains__(self, text: str) -> bool:
        token = token_of(text)
        place = bisect_left(self.tokens, token)
        return self.tokens[place : place + 1] == [token]

    def vector(self, text: str) -> np.ndarray:
        """A token's vector. An unseen one gets the mean of those that begin most like it."""
        token = token_of(text)
        place = bisect_left(self.tokens, token)
        if self.tokens[place : place + 1] == [token]:
            return self.vectors[place]
        neighbours = self.tokens[max(place - 1, 0) : place + 1]
        stem = token[: max(map(len, neighbours))]
        while not any(other.startswith(stem) for other in neighbours):
            stem = stem[:-1]
        first, last = (bisect_left(self.tokens, edge) for edge in (stem, stem + "\U0010ffff"))
        return self.vectors[first:last].mean(axis=0)

    def lookup(self, texts: Sequence[str] | np.ndarray) -> np.ndarray:
        """The vectors of an array of tokens, in its shape plus a last axis."""
        distinct, places = np.unique(texts, return_inverse=True)
        return np.array([self.vector(text) for text in distinct.tolist()])[places]

    def nearest(self, text: str, count: int = 10) -> list[tuple[str, float]]:
        """The other tokens with the highest cosine similarity, nearest first."""
        vector = self.vector(text)
        cosines = self._directions @ vector / np.linalg.norm(vector)
        ranked = [(self.tokens[i], float(cosines[i])) for i in np.argsort(-cosines)[: count + 1]]
        return [pair for pair in ranked if pair[0] != token_of(text)][:count]

    @cached_property
    def _directions(self) -> np.ndarray:
        return self.vectors / np.linalg.norm(self.vectors, axis=1, keepdims=True)


@dataclass(frozen=True)
class LyricVectors:
    words: Table
    syllables: Table

    def embed(
        self, words: Sequence[str] | np.ndarray, syllables: Sequence[str] | np.ndarray
    ) -> np.ndarray:
        """For each syllable, its word's vector joined to its own."""
        return np.concatenate([self.words.lookup(words), self.syllables.lookup(syllables)], axis=-1)

    @classmethod
    def load(cls, folder: str | Path = SHIPPED) -> "LyricVectors":
        """The vectors that ship, or those in a folder from `cantilena train embeddings`."""
        try:
            with np.load(Path(folder, FILE)) as stored:
                if stored["format"] != _FORMAT:
                    raise CantilenaError(f"{folder}: a later release wrote it; upgrade Cantilena")
                words, syllables = (
                    Table(
                        stored[kind].tobytes().decode().split(),
                        stored[f"{kind}_vectors"].astype("f"),
                    )
                    for kind in ("words", "syllables")
                )
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
            raise CantilenaError(
                f"{folder}: no lyric vectors here; name a folder from `cantilena train embeddings`"
            ) from error
        return cls(words, syllables)

    def save(self, folder: Path) -> None:
        arrays = {"format": np.array(_FORMAT)}
        for kind, table in (("words", self.words), ("syllables", self.syllables)):
            arrays[kind] = np.frombuffer(" ".join(table.tokens).encode(), dtype=np.uint8)
            arrays[f"{kind}_vectors"] = table.vectors.astype(np.float16)
        file = io.BytesIO()
        np.savez_compressed(file, allow_pickle=False, **arrays)
        write_bytes(folder / FILE, file.getvalue())
