"""A syllable's sounds as a speech engine needs them: consonants, one vowel, consonants.

Only phonemes from these tables ever reach an engine, never a user's text.
"""

import re
from dataclasses import dataclass

from cantilena.song import Language


def table(entries: str) -> dict[str, str]:
    return dict(entry.split("=") for entry in entries.split())


# ARPAbet and pinyin, in espeak's names for English and for Mandarin.
_CONSONANTS = table(
    """
    B=b CH=tS D=d DH=D F=f G=g HH=h JH=dZ K=k L=l M=m N=n NG=N P=p R=r S=s SH=S T=t TH=T V=v W=w
    Y=j Z=z ZH=Z
    """
)
_VOWELS = table(
    """
    AA=A: AE=a AH=V AH0=@ AO=O: AW=aU AY=aI EH=E ER=3: EY=eI IH=I IY=i: OW=oU OY=OI UH=U UW=u:
    """
)
_INITIALS = table(
    """
    b=p p=ph m=m f=f d=t t=th n=n l=l g=k k=kh h=X j=tS; q=tS;h x=S; zh=ts. ch=ts.h sh=s. r=z.
    z=ts c=tsh s=s
    """
)
# A final is a glide, a vowel and a nasal. Singers hurry the glide, so it counts as a consonant.
_FINALS = table(
    """
    a=|A| ai=|ai| an=|a|n ang=|A|N ao=|Au| e=|o-| ei=|ei| en=|@|n eng=|@|N er=|@r| o=|o| ong=|ong|
    ou=|ou| i=|i| ia=j|A| ian=|iE|n iang=j|A|N iao=j|Au| ie=|iE| in=|i|n ing=|i|N io=j|o|
    iong=j|ong| iou=j|ou| iu=j|ou| u=|u| ua=w|A| uai=w|ai| uan=w|a|n uang=w|A|N uei=w|ei| ui=w|ei|
    uen=w|@|n un=w|@|n ueng=w|@|N uong=w|@|N uo=w|o| v=|y| van=|y&|n ve=|yE| vn=|y|n
    """
)
_RESPELLINGS = (
    ("^h?(m|n|ng)$", "en"),  # hums have no vowel to hold
    ("^([jqx])u|^yu", r"\1v"),
    ("^([ln])ue", r"\1ve"),
    ("^yi?", "i"),
    ("^wu?", "u"),
    ("^([bpmf])o$", r"\1uo"),
)


@dataclass(frozen=True, slots=True)
class Phonemes:
    language: Language
    onset: tuple[str, ...]
    vowel: str
    coda: tuple[str, ...]
    ends_word: bool = True


LA = Phonemes("en", ("l",), "A:", ())


def phonemes_of(sounds: str, ends_word: bool = True) -> Phonemes:
    """The phonemes for a syllable's `sounds`; "la" if it has none that can be sung."""
    return (_mandarin(sounds) if sounds.islower() else _english(sounds, ends_word)) or LA


def _english(sounds: str, ends_word: bool) -> Phonemes | None:
    phones = sounds.split()
    places = [i for i, phone in enumerate(phones) if phone.rstrip("012") in _VOWELS]
    if not places:
        return None
    at = places[0]
    onset, coda = (
        tuple(_CONSONANTS[phone] for phone in part if phone in _CONSONANTS)[:4]
        for part in (phones[:at], phones[at + 1 :])
    )
    vowel = _VOWELS.get(phones[at]) or _VOWELS[phones[at].rstrip("012")]
    return Phonemes("en", onset, vowel, coda, ends_word)


def _mandarin(pinyin: str) -> Phonemes | None:
    spelled = pinyin
    for pattern, replacement in _RESPELLINGS:
        spelled = re.sub(pattern, replacement, spelled)
    initial = next((spelled[:n] for n in (2, 1) if spelled[:n] in _INITIALS), "")
    final = spelled.removeprefix(initial)
    if final not in _FINALS:
        return None
    glide, vowel, nasal = _FINALS[final].split("|")
    if final == "i" and initial[:1] in ("z", "c", "s", "r"):
        vowel = "i[" if initial in ("z", "c", "s") else "i."
    if pinyin[0] in "yw":
        glide = "j" if pinyin[0] == "y" else "w"
    onset = tuple(filter(None, (_INITIALS.get(initial), glide)))
    return Phonemes("zh", onset, vowel, (nasal,) if nasal else ())
