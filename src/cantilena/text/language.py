"""Telling English and Mandarin from each other, and from everything else."""

import re
import unicodedata
from collections.abc import Sequence

from cantilena.song import Language
from cantilena.song.song import HAN
from cantilena.text import english
from cantilena.text.mandarin import CHARACTER

LATIN = "A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ"
WORD = re.compile(f"[{LATIN}]+(?:'[{LATIN}]+)*")
_OTHER_LETTER = re.compile(rf"[^\W\d_{LATIN}{HAN}]")
_SCRIPTS = {"HIRAGANA": "Japanese", "KATAKANA": "Japanese", "HANGUL": "Korean"}
_ENGLISH = (
    english.FUNCTION_WORDS - set("a an in am me so was will do is we i n had her".split())
) | set("love all what don't this not no know just like go come".split()) - {"no", "come"}
# Common short words of the other languages written in Latin letters.
_FOREIGN = frozenset(
    """
    le les des du et est je tu il elle nous vous que qui pas une un dans pour sur mon ton moi toi
    c'est j'ai au ce ne el los las del y en es por con mi te se yo una como para sin pero amor
    der das und ich ist nicht ein eine mit sie wir mich dich mein dein auf zu den dem im es wie
    het een ik jij niet van dat zijn mijn voor maar met op als ze er aan naar
    che di non per io sei più ti gli nel eu não você meu um uma em com
    och jag det att som är på og jeg ikke nie się jest az és hogy nem egy bir ve aku kau yang dan
    ang ng sa ko mo et est nos
    """.split()
)


def other_script(text: str) -> re.Match[str] | None:
    """The first letter that is neither Latin nor Chinese."""
    letters = _OTHER_LETTER.finditer(text)
    return next((m for m in letters if unicodedata.category(m[0]) in ("Lo", "Ll", "Lu")), None)


def script_name(letter: str) -> str:
    script = unicodedata.name(letter, "unknown").removeprefix("HALFWIDTH ").split()[0]
    return _SCRIPTS.get(script, f"in {script.title()} script")


def is_mandarin(text: str) -> bool:
    """Whether Chinese characters carry a fair part of the text."""
    return 2 * len(CHARACTER.findall(text)) > len(WORD.findall(text))


def is_foreign(words: Sequence[str]) -> bool:
    """Whether these lower-case words are plainly in another language that uses Latin letters."""
    foreign = [word for word in words if word in _FOREIGN]
    accented = [word for word in words if not word.isascii()]
    if len(set(accented)) >= 12 and len(accented) > 0.4 * len(words):
        return True
    return len(set(foreign)) >= 4 and len(foreign) > 2 * sum(word in _ENGLISH for word in words)


def is_garbled(text: str) -> bool:
    """Whether this is another script read as Western European, which leaves mostly accents."""
    letters = "".join(WORD.findall(text))
    accented = len(letters) - len(letters.encode("ascii", "ignore"))
    return accented > max(3, 0.6 * (len(letters) + len(CHARACTER.findall(text))))


def language_of(text: str) -> Language | None:
    """The language of a song's words, or None if it is neither of ours or there are none."""
    words = WORD.findall(text.lower().replace("’", "'"))
    others = len(_OTHER_LETTER.findall(text))
    if others > 0.1 * (len(words) + len(CHARACTER.findall(text))):
        return None
    if is_mandarin(text):
        return "zh"
    ours, theirs = (sum(word in group for word in words) for group in (_ENGLISH, _FOREIGN))
    if not words or (theirs > ours and theirs > 2):
        return None
    if ours >= 0.12 * len(words):
        return "en"
    return "en" if sum(map(english.is_known, words)) >= 0.8 * len(words) else None
