"""Where to cut a word's spelling, so that each sung syllable gets its letters.

The letters are first matched to the sounds. The cuts then follow the habits of lead sheets: a stem
stays whole (lov-ing), a short stressed vowel keeps its consonant (riv-er), a doubled letter parts
(lit-tle), and otherwise a syllable begins with as much as a word could (a-fraid).
"""

import re
from heapq import heappop, heappush
from itertools import pairwise

from cantilena.text.english.dictionary import listed, plain
from cantilena.text.english.phones import Phones, count, onset_between, vowels_in

_SPELLINGS = {
    phone: spellings
    for phone, *spellings in map(
        str.split,
        """
        AA a o ah aa ea ow au aw e, AE a au ai, AH a e i o u y ou oo ai io ia ea eo ie oe eou iou ',
        AO o a au aw ou oa oo augh ough al, AW ou ow ough au ao, AY i y igh ie ye eye ei eigh ai uy ay,
        EH e a ea ai ay ei ie ue, EY a e ai ay ey ei ea eigh aigh et ee, OY oi oy,
        ER er ir ur or ar yr ear our ure re r err urr orr arr irr eur 'r ier ior,
        IH i e y a u o ee ea ie ui ai ei ia ', IY e i y ee ea ie ei ey eo ae ay, UH oo u ou o oul eu,
        OW o oa ow oe ou ough oh eau ew au oo, UW oo u o ew ue ou ui oe ough eu eau iew ooh wo,
        B b bb, CH ch tch t c cc, D d dd, DH th, F f ff ph gh, G g gg gu gh, HH h wh j,
        JH j g dg d dj gg, K k c ck cc ch q qu cq x, L l ll, M m mm mb mn, N n nn kn gn, NG ng n,
        P p pp, R r rr wr rh, S s ss c sc ps st z, SH sh s ss t c ch sc sch, T t tt d th bt, TH th,
        V v vv f, W w wh u, Y y i j, Z z zz s ss x, ZH s g z j
        """.split(","),
    )
}
_UNWRITTEN = {"Y": 1, "W": 2, "AH": 2, "S": 2, "Z": 2, "SH": 2}
_SHORT = ("AE", "EH", "IH", "AH", "UH")
_SUFFIX = re.compile(r"(?:ing|in'?|er|est|ed|es|en|ish|able|ance|ence|age)(?:s|ly|'s)?$")
_PREFIXES = ("an", "dis", "ex", "for", "in", "mis", "un", "up", "with")


def split(spelling: str, phones: Phones) -> list[str]:
    """The spelling in as many pieces as the pronunciation has syllables, if it has the letters."""
    places = [index for index, char in enumerate(spelling) for _ in plain(char)]
    word, wanted = plain(spelling), count(phones)
    if wanted == 1:
        return [spelling]
    spans = _aligned(word, phones)
    cuts = [_cut(word, phones, spans, *pair) for pair in pairwise(vowels_in(phones))]
    cuts = [places[min(cut, len(places) - 1)] for cut in cuts]
    if any(a >= b for a, b in pairwise([0, *cuts, len(spelling)])):
        cuts = [len(spelling) * index // wanted for index in range(1, wanted)]
    return [spelling[a:b] for a, b in pairwise([0, *cuts, len(spelling)])]


def _aligned(word: str, phones: Phones) -> list[tuple[int, int]]:
    """The letters that spell each phone, by the match that needs the fewest excuses."""
    queue: list[tuple[int, int, int, tuple[tuple[int, int], ...]]] = [(0, 0, 0, ())]
    seen = set()
    while True:
        cost, _, at, spans = heappop(queue)
        done = len(spans)
        if (at, done) in seen:
            continue
        seen.add((at, done))
        if at == len(word) and done == len(phones):
            return list(spans)
        if at < len(word):
            heappush(queue, (cost + (1 if word[at] in "e'" else 3), -at - 1, at + 1, spans))
        if done < len(phones):
            phone = phones[done].rstrip("012")
            steps = [(0, len(s)) for s in _SPELLINGS[phone] if word.startswith(s, at)]
            steps += [(_UNWRITTEN.get(phone, 4), 0)] + [(5, 1)] * (at < len(word))
            for price, size in steps:
                heappush(queue, (cost + price, -at - size, at + size, (*spans, (at, at + size))))


def _cut(
    word: str, phones: Phones, spans: list[tuple[int, int]], vowel: int, following: int
) -> int:
    """The first letter of the second of two neighbouring syllables."""
    low, high = spans[vowel][1], spans[following][0]
    between = word[low:high]
    doubled = re.search(r"([^aeiou])\1", word[low - 1 : high + 1])
    if _SUFFIX.match(word, high) and _is_stem(word[:high], phones[:following]):
        return high
    if word[high:] in ("le", "les", "led") or (word[high : high + 1] == "l" and between):
        return high if between in ("ck", "x") else high - 1 - (between == "st" and False)
    for cut in range(high, low - 1, -1):
        if _is_compound(word[:cut], word[cut:], phones, spans):
            return cut
    if doubled:
        return low + doubled.start()
    if silent := re.match(r"[^e]+e(?=[^e])", between):
        return low + silent.end()
    if not between:
        unstressed_r = phones[vowel] == "ER0" and phones[following][-1] != "0"
        return low - 1 if unstressed_r and low - spans[vowel][0] > 1 else low
    onset = onset_between(phones, vowel, following)
    sound, stress = phones[vowel][:2], phones[vowel][2]
    short = sound in _SHORT or (sound in ("AA", "AO") and word[spans[vowel][0] : low] == "o")
    closed = stress != "0" and (short or between[0] == "r")
    if onset == vowel + 1 < following and (closed or between.startswith(("x", "ck"))):
        softened = phones[onset] in ("SH", "ZH", "CH") and "h" not in between
        onset += not softened
    if between[0] == "x":
        return low + 1
    return max(spans[onset][0], low)


def _is_stem(letters: str, sounds: Phones) -> bool:
    """Whether these letters, perhaps with a silent e, are a word that sounds like this."""
    bare = [phone.rstrip("012") for phone in sounds]
    return (
        len(letters) > 1
        and any(
            [phone.rstrip("012") for phone in phones] == bare
            for stem in (letters, letters + "e")
            for phones in listed(stem)
        )
        and not re.search(r"([^lsfz])\1$", letters)
    )


def _is_compound(first: str, second: str, phones: Phones, spans: list[tuple[int, int]]) -> bool:
    if len(second) < 3 or (len(first) < 3 and first not in _PREFIXES):
        return False
    place = sum(start < len(first) for start, _ in spans)
    tail = phones[place:]
    if first not in _PREFIXES and not any(phone[-1] in "12" for phone in tail):
        return False
    return (
        tail[:1] != ()
        and _is_stem(second, tail)
        and (first in _PREFIXES or _is_stem(first, phones[:place]))
    )


def respelled(phones: Phones) -> str:
    """Letters that suggest these sounds."""
    return "".join(_SPELLINGS[phone.rstrip("012")][0] for phone in phones)
