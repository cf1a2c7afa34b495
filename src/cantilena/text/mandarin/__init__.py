"""Chinese characters into sung syllables: one each, with its word, pinyin and tone."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate
from typing import Any

from cantilena.song import Syllable
from cantilena.song.song import HAN
from cantilena.text.mandarin.readings import Reading
from cantilena.text.mandarin.tones import spoken
from cantilena.text.mandarin.words import words_of

CHARACTER = re.compile(f"[{HAN}]")


def syllables_of(text: str) -> tuple[Syllable, ...]:
    """A syllable for each character of a line, with the punctuation that follows it."""
    pieces = re.findall(rf"[{HAN}][^\w\s]*", text)
    return read([Syllable(piece) for piece in pieces])


def read(
    line: Sequence[Syllable], fixed: Mapping[int, Reading] | None = None
) -> tuple[Syllable, ...]:
    """The line with words, pinyin and tones for its Chinese syllables. The others are left alone.

    `fixed` gives readings by the syllable's index. Where a file puts several characters on one
    note, the first is the one that is read.
    """
    texts = [s.text if not s.text or CHARACTER.search(s.text) else " " for s in line]
    starts = accumulate(map(len, texts), initial=0)
    owners = {
        start + found.start(): index
        for index, (start, text) in enumerate(zip(starts, texts, strict=False))
        if (found := CHARACTER.search(text))
    }
    result = list(line)
    for breath in re.finditer(f"[{HAN}]+", "".join(texts)):
        words = words_of(simplified(breath[0]))
        ends = set(accumulate(map(len, words)))
        indices = [owners.get(place, -1) for place in range(*breath.span())]
        given = {at: fixed[index] for at, index in enumerate(indices) if fixed and index in fixed}
        for at, (index, (sounds, tone)) in enumerate(
            zip(indices, spoken(words, given), strict=True)
        ):
            if index >= 0:
                old = line[index]
                last = at + len(CHARACTER.findall(old.text))
                ends_word = last in ends or last > len(indices)
                result[index] = Syllable(old.text, old.notes, ends_word, 0, tone, sounds, old.chord)
    return tuple(result)


def simplified(text: str) -> str:
    """The text in simplified script, character for character."""
    # Taiwan's 著 stands for both 着 and 著; its converter tells them apart, but spoils 么.
    converted = _converter("tw2s" if "著" in text and "么" not in text else "t2s").convert(text)
    return converted if len(converted) == len(text) else text


def is_traditional(text: str) -> bool:
    return _converter("t2s").convert(text) != text


def traditional(text: str) -> str:
    """The text in traditional script, character for character."""
    converted = _converter("s2tw").convert(text)
    return converted if len(converted) == len(text) else text


@cache
def _converter(name: str) -> Any:
    import opencc

    return opencc.OpenCC(name)
