"""A masked model as a scorer."""

from collections.abc import Sequence

import numpy as np

from cantilena.lyricist.lexicon import Lexicon
from cantilena.lyricist.pretrained.loading import Pretrained
from cantilena.lyricist.scorer import Stem, Words
from cantilena.song import Language

_PUNCTUATION = {"en": (",", "."), "zh": ("，", "。")}
_PASSES = 4


class MaskedScorer:
    beam, finalists = 160, 40

    def __init__(
        self, model: Pretrained, lexicon: Lexicon, about: str | None, language: Language
    ) -> None:
        self._model = model
        self._pieces = model.pieces([lexicon.text([word]) or "…" for word in range(len(lexicon))])
        self._comma, self._stop = map(model.encode, _PUNCTUATION[language])

    def begin(self, before: Sequence[Words], size: int) -> float:
        return 0.0

    def extend(self, stems: Sequence[Stem]) -> float:
        return 0.0

    def finish(self, stems: Sequence[Stem]) -> np.ndarray:
        lines = [
            [token for word in stem.words for token in self._pieces[word]] + self._stop
            for stem in stems
        ]
        return self._model.pseudo_likelihoods(lines, _PASSES)
