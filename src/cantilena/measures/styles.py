"""Whether styles differ: how often a classifier names the style in which a song was written."""

from collections.abc import Mapping, Sequence

import numpy as np

from cantilena.measures.likeness import excerpts
from cantilena.song import Song


def recognised(settings: Mapping[str, Sequence[Song]]) -> dict[str, float]:
    """Each style's share of songs named rightly, given the same lyrics set in every style.

    The features and the forest are those of likeness, and no fold splits a lyric.
    """
    from sklearn.ensemble import ExtraTreesClassifier
    from sklearn.model_selection import GroupKFold, cross_val_predict

    rows = [
        (style, lyric, np.mean([list(features.values()) for features in excerpts(song)], 0))
        for style, songs in settings.items()
        for lyric, song in enumerate(songs)
    ]
    styles, lyrics, values = map(np.array, zip(*rows, strict=True))
    forest = ExtraTreesClassifier(300, min_samples_leaf=3, random_state=0)
    named = cross_val_predict(forest, values, styles, groups=lyrics, cv=GroupKFold(5))
    return {style: float(np.mean(named[styles == style] == style)) for style in settings}
