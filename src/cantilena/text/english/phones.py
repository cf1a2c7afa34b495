"""Pronunciations in ARPAbet: their syllables, and how a singer adds or drops one.

A vowel ends in its stress: 1 primary, 2 secondary, 0 none.
"""

from itertools import pairwise

Phones = tuple[str, ...]

VOWELS = frozenset("AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW".split())
CONSONANTS = frozenset("B CH D DH F G HH JH K L M N NG P R S SH T TH V W Y Z ZH".split())
_ONSETS = frozenset(
    tuple(onset.split("-"))
    for onset in (
        *(CONSONANTS - {"NG"}),
        *"B-L B-R B-Y D-R D-W F-L F-R F-Y G-L G-R G-W HH-W HH-Y K-L K-R K-W K-Y M-Y P-L".split(),
        *"P-R P-Y S-K S-K-R S-K-W S-K-Y S-L S-M S-N S-P S-P-L S-P-R S-T S-T-R S-W SH-R".split(),
        *"T-R T-W TH-R V-Y".split(),
    )
)
_GLIDING = ("AY", "AW", "OY", "EY", "IY", "UW", "OW", "ER")


def vowels_in(phones: Phones) -> list[int]:
    return [index for index, phone in enumerate(phones) if phone[-1] in "012"]


def count(phones: Phones) -> int:
    return len(vowels_in(phones))


def onset_between(phones: Phones, vowel: int, following: int) -> int:
    """Where the second of two syllables starts. A singer carries consonants over to it."""
    return next(
        (i for i in range(vowel + 1, following) if phones[i:following] in _ONSETS), following
    )


def syllabified(phones: Phones) -> list[Phones]:
    starts = [onset_between(phones, a, b) for a, b in pairwise(vowels_in(phones))]
    return [phones[a:b] for a, b in pairwise([0, *starts, len(phones)])]


def fitted(phones: Phones, syllables: int) -> Phones:
    """The pronunciation sung on exactly so many syllables."""
    while count(phones) > syllables:
        phones = slurred(phones) or _without_weakest(phones)
    while count(phones) < syllables:
        phones = _drawn_out(phones)
    return phones


def slurred(phones: Phones) -> Phones | None:
    """One syllable shorter, if two of them run together easily: mem'ry, flow'r, glor-yous."""
    vowels = vowels_in(phones)
    for index in vowels:
        before, after = phones[:index], phones[index + 1 :]
        if phones[index] == "ER0" and before and (index + 1 in vowels or index - 1 in vowels):
            return (*before, "R", *after)
        if phones[index] == "IY0" and index + 1 in vowels:
            return (*before, "Y", *after)
        if phones[index] in ("AH0", "IH0") and index - 1 in vowels:
            return before + after
    return None


def _without_weakest(phones: Phones) -> Phones:
    vowels = vowels_in(phones)
    weakest = min(
        vowels,
        key=lambda i: (
            "021".index(phones[i][-1]),
            phones[i][:2] not in ("AH", "IH", "ER"),
            i == vowels[0],
        ),
    )
    left = ("R",) if phones[weakest].startswith("ER") else ()
    return phones[:weakest] + left + phones[weakest + 1 :]


def _drawn_out(phones: Phones) -> Phones:
    """One syllable longer: fi-re, smi-le, ev-er-y, bless-ed, and failing those lo-ove."""
    vowels = vowels_in(phones)
    for index, (before, phone) in enumerate(pairwise(phones), 1):
        gliding = index - 1 in vowels and before[:2] in _GLIDING
        inner = before in CONSONANTS and index + 1 in vowels and index > vowels[0]
        if phone == "R" and (gliding or inner):
            return (*phones[:index], "ER0", *phones[index + 1 :])
        if phone == "Y" and inner:
            return (*phones[:index], "IY0", *phones[index + 1 :])
        if phone == "L" and gliding and index + 1 not in vowels:
            return (*phones[:index], "AH0", *phones[index:])
    if not vowels:
        place = int(len(phones) > 1)
        return (*phones[:place], "AH1", *phones[place:])
    if len(phones) - vowels[-1] > 2 and phones[-1] in ("D", "T"):
        return (*phones[:-1], "IH0", "D")
    last = vowels[-1]
    return (*phones[: last + 1], phones[last][:2] + "0", *phones[last + 1 :])
