"""One typed line into syllables: words, characters, numbers, gaps, and what the user overrides."""

import re
from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import cache
from itertools import accumulate

from cantilena.song import GAP, Syllable
from cantilena.song.song import HAN
from cantilena.text import english, mandarin, overrides
from cantilena.text.chords import Pins
from cantilena.text.english import heteronyms
from cantilena.text.english import numbers as english_numbers
from cantilena.text.english.words import SHORTENED
from cantilena.text.language import LATIN
from cantilena.text.mandarin import numbers as mandarin_numbers
from cantilena.text.mandarin.readings import Reading

_INITIALS = rf"(?:[A-Za-z]\.){{1,20}}[A-Za-z](?![{LATIN}])"
_BLEEPED = rf"[FfSs][Hh]?\*{{2,4}}(?![*{LATIN}])"
_JOINT = r"(?:'?[-|]'?|-\||'|\*{1,4})"
_WORD = rf"'?(?:{_INITIALS}|{_BLEEPED}|[{LATIN}]{{1,60}}(?:{_JOINT}[{LATIN}]{{1,60}}){{0,40}})'?"
_SHORT = rf"(?i:{'|'.join(SHORTENED)})(?![{LATIN}'{{|-])\.?"
_BRACES = r"\{[^{}]{1,200}\}"
_OPENING = '([{<"“「『（《〈¿¡'
_SIGNS = {"&": "&", "+": "plus", "@": "at"}


@cache
def _tokens(chinese: bool) -> re.Pattern[str]:
    number = mandarin_numbers.NUMBER if chinese else english_numbers.NUMBER
    return re.compile(
        rf"(?P<han>[{HAN}])(?P<pinyin>{_BRACES}|{overrides.PINYIN_IN_PARENTHESES})?"
        rf"|(?P<short>{_SHORT})|(?P<word>{_WORD}|&)(?P<said>{_BRACES})?|(?P<number>(?i:{number}))"
        r"|(?P<gap>_)|(?P<sign>(?<=[\w] )[+@](?= \w)|(?<=[0-9])\+(?=[0-9]))"
    )


@dataclass(slots=True)
class Typed:
    """A syllable as typed. A Chinese one has no word or tone until its line is settled."""

    syllable: Syllable
    reading: Reading | None = None
    spaced: bool = False
    """A space follows it."""
    ends_line: bool = False
    """A spaced slash follows it, as when verse is quoted."""


def syllables_in(
    text: str,
    pins: Pins,
    *,
    chinese: bool = False,
    traditional: bool = False,
    between_words: tuple[str, str] = ("", ""),
) -> list[Typed]:
    """The syllables of a line, or of the part of one that stands `between_words`.

    `chinese` and `traditional` say how a number is written out, unless the line is in English.
    """
    chinese = chinese and (
        bool(mandarin.CHARACTER.search(text)) or not re.search("[A-Za-z]{3}", text)
    )
    typed: list[Typed] = []
    starts: list[int] = []
    last = place = 0
    tokens = list(_tokens(chinese).finditer(text))
    words = [between_words[0], *(token["word"] or "" for token in tokens), between_words[1]]
    for token, before, after in zip(tokens, words, words[2:], strict=False):
        made = _read(token, before, after, chinese, traditional)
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


def _read(
    token: re.Match[str], before: str, after: str, chinese: bool, traditional: bool
) -> list[Typed]:
    if token["han"]:
        reading = overrides.pinyin(token["pinyin"]) if token["pinyin"] else None
        return [Typed(Syllable(token["han"]), reading)]
    if token["gap"]:
        return [Typed(Syllable(GAP))]
    if token["said"]:
        return [Typed(syllable) for syllable in overrides.word(token["word"], token["said"])]
    if token["number"] and chinese:
        return [Typed(Syllable(character)) for character in _characters(token, traditional)]
    if token["word"] and (phones := heteronyms.reading(before, token["word"], after)):
        return [Typed(syllable) for syllable in english.said_as(token["word"], phones)]
    if token["number"]:
        words = english_numbers.spelled(token[0])
    elif short := token["short"]:
        word = SHORTENED[short.lower().removesuffix(".")]
        words = [word.upper() if short.isupper() else word.title() if short.istitle() else word]
    else:
        words = [token["word"] or _SIGNS[token["sign"]]]
    return [Typed(syllable) for word in words for syllable in english.syllables_of(word)]


def _characters(number: re.Match[str], traditional: bool) -> str:
    text, start, end = number.string, number.start(), number.end()
    before = text[max(start - 2, 0) : start].strip()[-1:]
    after = mandarin.simplified(text[end : end + 2].strip()[:1])
    spelled = mandarin_numbers.spelled(number[0], before, after)
    return mandarin.traditional(spelled) if traditional else spelled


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
        before.spaced, before.ends_line = " " in marks, " / " in marks
        opening = re.search(r"[(\[{<「『（《〈¿¡]|(?<= )[^ ]+$|(?<=[:：])\"", marks)
        cut = opening.start() if opening else len(marks)
        left, right = marks[:cut], marks[cut:]
    if before and (left := left.replace(" ", "").strip("-/\\*△©")[:6]):
        before.syllable = replace(before.syllable, text=before.syllable.text + left)
    if after and (right := right.replace(" ", "").strip("-\\*•·△©")[-6:]):
        after.syllable = replace(after.syllable, text=right + after.syllable.text)
