"""Corrections in braces after a word: `record{01}`, `read{red}`, `live{L AY1 V}`, `长{zhang3}`."""

import re
from dataclasses import replace

from cantilena.errors import CantilenaError
from cantilena.song import Syllable
from cantilena.text import english
from cantilena.text.english.phones import CONSONANTS, VOWELS, count
from cantilena.text.mandarin import readings

_MARKED = "āáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜ"
PINYIN_IN_PARENTHESES = rf"[(（](?:[a-zü]{{1,6}}[1-5]|[a-zü]{{0,4}}[{_MARKED}][a-z]{{0,3}})[)）]"


def pinyin(typed: str) -> readings.Reading:
    """The reading in `{zhang3}`, `{zhǎng}` or `(zhǎng)`."""
    reading = readings.parse(typed)
    if reading[0] not in readings.syllables() or re.search("[6-9]| [a-z]+ [a-z]", typed):
        raise CantilenaError(f"{typed} is not one pinyin syllable; write it like 长{{zhang3}}")
    return reading


def word(typed: str, braces: str) -> tuple[Syllable, ...]:
    """A word under its braces, which hold its sounds, or a stress for each syllable, or both."""
    inside = re.fullmatch(
        r"([a-z' ][a-z'012 ]*?)??(?:(?:^| )([012]+))?", braces[1:-1].strip().lower()
    )
    if not inside or not any(inside.groups()):
        raise CantilenaError(
            f"cannot read {typed}{braces}; in braces give stresses, as in record{{01}},"
            " or a word that sounds the same, as in read{red}"
        )
    sounds, stresses = inside[1] or "", inside[2] or ""
    phones = tuple(sounds.upper().split())
    if not re.search("[012]", sounds):
        alike = [syllable for part in sounds.split() for syllable in english.syllables_of(part)]
        phones = tuple(phone for syllable in alike for phone in syllable.sounds.split())
    elif not all(p in CONSONANTS or (p[:-1] in VOWELS and p[-1] in "012") for p in phones):
        raise CantilenaError(f"cannot read {typed}{braces}; write ARPAbet like live{{L AY1 V}}")
    pieces = [syllable.text for syllable in english.syllables_of(typed)]
    wanted = len(stresses) or count(phones)
    if (
        not wanted
        or wanted > len(typed) + 2
        or (wanted != len(pieces) and re.search("[-|]", typed))
    ):
        raise CantilenaError(f"{typed}{braces}: the braces and the word differ in syllables")
    syllables = english.corrected(pieces, wanted, phones, stresses)
    if not stresses:
        return syllables
    return tuple(replace(s, stress=int(d)) for s, d in zip(syllables, stresses, strict=True))
