"""How often English words are cut and stressed as lead sheets have them.

    python scripts/syllables.py CORPUS [--split train] [--misses 50]

The rules were written against the training songs, so the figures to report are the test split's.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

from cantilena.corpus import store
from cantilena.measures import melody
from cantilena.song import Song
from cantilena.text import annotate, english

Cut = tuple[str, ...]


def cuts_in(song: Song) -> set[Cut]:
    words = (word for line in song.lines for word in line.words)
    cuts = {tuple(s.text.lower().strip('.,;:!?"()') for s in word) for word in words}
    return {cut for cut in cuts if all(piece.replace("'", "").isalpha() for piece in cut)}


def off_beat_words(song: Song) -> Counter[tuple[str, bool]]:
    """Each word with a stress, and whether an unstressed neighbour outweighs it."""
    weights = melody.weights(song)
    words = [word for line in song.lines for word in line.words for _ in word]
    return Counter(
        ("".join(s.letters for s in words[a]), weights[a] < weights[b])
        for a, b in melody.stress_pairs(song.syllables)
    )


def report(songs: list[Song], misses: int) -> None:
    cuts = Counter(cut for song in songs for cut in cuts_in(song))
    ours = {cut: tuple(s.text for s in english.syllables_of("".join(cut))) for cut in cuts}
    counted = Counter({cut: n for cut, n in cuts.items() if len(cut) == len(ours[cut])})
    longer = Counter({cut: n for cut, n in counted.items() if len(cut) > 1})
    other = Counter({cut: n for cut, n in longer.items() if cut != ours[cut]})
    usual = {"".join(cut): n for cut, n in reversed(longer.most_common())}
    stresses: dict[bool, Counter[str]] = defaultdict(Counter)
    for song in songs:
        for word, outweighed in off_beat_words(annotate(song, "en")):
            stresses[outweighed][word] += 1
    wrong = stresses[True].total() / (stresses[True] + stresses[False]).total()
    print(f"{len(songs)} songs; {cuts.total():,} words, each counted once a song")
    print(f"same number of syllables: {counted.total() / cuts.total():.1%}")
    print(f"of those with several, the same cuts: {1 - other.total() / longer.total():.1%}")
    print(f"the most that one cut a word could reach: {sum(usual.values()) / longer.total():.1%}")
    print(f"stresses on a beat as strong as their neighbour's: {1 - wrong:.1%}")
    if misses:
        for found in (cuts - counted, other):
            print(*(f"{'-'.join(c)}/{'-'.join(ours[c])} {n}" for c, n in found.most_common(misses)))
        print(*(f"{w} {n}" for w, n in (stresses[True] - stresses[False]).most_common(misses)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", choices=["train", "valid", "test"], default="test")
    parser.add_argument("--misses", type=int, default=0, help="list so many disagreements")
    options = parser.parse_args()
    entries = store.read(
        options.corpus, split=options.split, sources=["wikifonia"], language="en", canonical=True
    )
    report([entry.song for entry in entries], options.misses)


if __name__ == "__main__":
    main()
