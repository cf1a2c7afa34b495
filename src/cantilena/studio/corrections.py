"""Putting a correction of syllables, stress or pinyin into the user's own text."""

import re

from cantilena.errors import CantilenaError
from cantilena.song import Language, Line
from cantilena.text import cleaning, mandarin, overrides, parse_lyrics, rows

_CORRECTION = rf"\{{[^{{}}]*\}}|{overrides.PINYIN_IN_PARENTHESES}"
_UNSUNG = re.compile(rf"{_CORRECTION}|\[[^\[\]]*\]")
_AFTER_WORD = re.compile(rf"(['’]?)(?:{_CORRECTION})?")


def corrected(text: str, language: Language | None, line: int, syllable: int, said: str) -> str:
    """The text with `{said}` after one word, in each line that has the same words.

    `line` and `syllable` count from 0. An empty `said` takes a correction away. Nothing else in
    the text changes, so repeat marks, chords and credits stay as they were typed.
    """
    lines = parse_lyrics(text, language).lines
    if line >= len(lines) or syllable >= len(lines[line].syllables):
        raise CantilenaError("the lyric has no such syllable")
    first, last = _letters_of_word(lines[line], syllable)
    typed = text.splitlines(keepends=True)
    sung = {row.number - 1 for row in rows.read(cleaning.cleaned(text))[1] if row.text}
    spans = {n: span for n in sung if (span := _span(typed[n], lines[line], first, last))}
    if not spans:
        raise CantilenaError("write this line's numbers and signs as words, then correct it")
    for number, (start, end) in spans.items():
        row, word = typed[number], typed[number][start:end]
        pieces = re.split("[-|]", word)
        if said.isdecimal() and len(said) != len(pieces):
            word = "".join(pieces)
        braces = f"{{{said}}}" if said else ""
        typed[number] = row[:start] + word + _with_braces(row[end:], braces)
    changed = "".join(typed)
    parse_lyrics(changed, language)
    return changed


def _with_braces(rest: str, braces: str) -> str:
    """What follows a word, with new braces in place of any that it had."""
    return _AFTER_WORD.sub(lambda found: found[1] + braces, rest, count=1)


def _letters_of_word(line: Line, syllable: int) -> tuple[int, int]:
    """Where, among the line's letters, the syllable's word or character begins and ends."""
    syllables = line.syllables
    first = last = syllable

    def goes_on(index: int) -> bool:
        pair = syllables[index].text + syllables[index + 1].text
        return not syllables[index].ends_word and not mandarin.CHARACTER.search(pair)

    while first and goes_on(first - 1):
        first -= 1
    while last + 1 < len(syllables) and goes_on(last):
        last += 1
    counts = [len(s.letters) for s in syllables]
    return sum(counts[:first]), sum(counts[: last + 1]) - 1


def _span(row: str, line: Line, first: int, last: int) -> tuple[int, int] | None:
    """Where a typed row has that word, if it holds the line and the word stands alone there."""
    sung = _UNSUNG.sub(lambda found: "\0" * len(found[0]), row)
    places = [(at, c) for at, char in enumerate(sung) for c in char.casefold() if c.isalnum()]
    found = "".join(letter for _, letter in places).find(line.letters)
    if found < 0 or first > last:
        return None
    start, end = places[found + first][0], places[found + last][0] + 1
    inside_word = re.search("[A-Za-z]", sung[max(start - 1, 0) : start] + sung[end : end + 1])
    return None if inside_word and not mandarin.CHARACTER.match(sung, start) else (start, end)
