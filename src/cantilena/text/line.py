"""One typed line into syllables: words, characters, numbers, gaps, and what the user overrides."""

import re
from bisect import bisect_right
from dataclasses import dataclass, replace
from itertools import accumulate

from cantilena.song import GAP, Syllable
from cantilena.song.song import HAN
from cantilena.text import english, mandarin, overrides
from cantilena.text.chords import Pins
from cantilena.text.english import numbers as english_numbers
from cantilena.text.language import LATIN
from cantilena.text.mandarin import numbers as mandarin_numbers
from cantilena.text.mandarin.readings import Reading

_WORD = rf"'?(?:(?:[a-z]\.)+[a-z](?![{LATIN}])|[{LATIN}]{{1,60}}(?:(?:'?[-|]'?|-\||')[{LATIN}]{{1,60}}){{0,40}})'?"
_BRACES = r"\{[^{}]{1,200}\}"
_OPENING = '([{<"“「『（《〈¿¡'
_SIGNS = {"&": "&", "+": "plus", "@": "at"}


def _tokens(number: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?P<han>[{HAN}])(?P<pinyin>{_BRACES}|{overrides.PINYIN_IN_PARENTHESES})?"
        rf"|(?P<word>{_WORD}|&)(?P<said>{_BRACES})?|(?P<number>{number})"
        r"|(?P<gap>_)|(?P<sign>(?<=[\w] )[+@](?= \w)|(?<=[0-9])\+(?=[0-9]))",
        re.IGNORECASE,
    )


_TOKENS = {False: _tokens(english_numbers.NUMBER), True: _tokens(mandarin_numbers.NUMBER)}


@dataclass(slots=True)
class Typed:
    """A syllable as typed. A Chinese one has no word or tone until its line is settled."""

    syllable: Syllable
    reading: Reading | None = None
    spaced: bool = False
    """A space follows it."""


def syllables_in(text: str, pins: Pins, *, chinese: bool, traditional: bool) -> list[Typed]:
    """`chinese` and `traditional` say how a number is written out, unless the line is in English."""
    chinese = chinese and (
        bool(mandarin.CHARACTER.search(text)) or not re.search("[A-Za-z]{3}", text)
    )
    typed: list[Typed] = []
    starts: list[int] = []
    last = place = 0
    for token in _TOKENS[chinese].finditer(text):
        made = _read(token, chinese, traditional)
        between = text[last : token.start()]
        place += len(between) - between.count(" ")
        if made:
            _punctuate(typed[-1] if typed else None, between, made[0])
        lengths = [len(item.syllable.text.lstrip(_OPENING)) for item in made[:-1]]
        size = len(token[0]) - token[0].count(" ")
        starts += [place + min(at, size - 1) for at in accumulate(lengths, initial=0)][: len(made)]
        typed += made
        last, place = token.end(), place + size
    if typed:
        _punctuate(typed[-1], text[last:], None)
    for at, chord in reversed(pins if typed else []):
        item = typed[max(bisect_right(starts, at) - 1, 0)]
        item.syllable = replace(item.syllable, chord=chord)
    return typed


def settled(typed: list[Typed]) -> tuple[Syllable, ...]:
    """The syllables of one sung line, with Chinese words and tones found."""
    syllables = tuple(item.syllable for item in typed)
    if all(syllable.sounds for syllable in syllables):
        return syllables
    return mandarin.read(syllables, {i: t.reading for i, t in enumerate(typed) if t.reading})


def _read(token: re.Match[str], chinese: bool, traditional: bool) -> list[Typed]:
    if token["han"]:
        reading = overrides.pinyin(token["pinyin"]) if token["pinyin"] else None
        return [Typed(Syllable(token["han"]), reading)]
    if token["gap"]:
        return [Typed(Syllable(GAP))]
    if token["said"]:
        return [Typed(syllable) for syllable in overrides.word(token["word"], token["said"])]
    if token["number"] and chinese:
        text, start, end = token.string, token.start(), token.end()
        before = text[max(start - 2, 0) : start].strip()[-1:]
        after = mandarin.simplified(text[end : end + 2].strip()[:1])
        spelled = mandarin_numbers.spelled(token[0], before, after)
        return [
            Typed(Syllable(c)) for c in (mandarin.traditional(spelled) if traditional else spelled)
        ]
    if token["number"]:
        words = english_numbers.spelled(token[0])
    else:
        words = [token["word"] or _SIGNS[token["sign"]]]
    return [Typed(syllable) for word in words for syllable in english.syllables_of(word)]


def _punctuate(before: Typed | None, between: str, after: Typed | None) -> None:
    """Share what stands between two syllables: opening marks go right, and the rest left."""
    if not between:
        return
    marks = re.sub(r"[\w|]", "", between)
    if before is None:
        left, right = "", marks
    elif after is None:
        left, right = marks, ""
    else:
        before.spaced = " " in marks
        opening = re.search(r"[(\[{<「『（《〈¿¡]|(?<= )[^ ]+$|(?<=[:：])\"", marks)
        cut = opening.start() if opening else len(marks)
        left, right = marks[:cut], marks[cut:]
    if before and (left := left.replace(" ", "").strip("-/\\*")[:6]):
        before.syllable = replace(before.syllable, text=before.syllable.text + left)
    if after and (right := right.replace(" ", "").strip("-\\*•·")[-6:]):
        after.syllable = replace(after.syllable, text=right + after.syllable.text)
