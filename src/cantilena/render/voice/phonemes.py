"""A syllable's sounds as a speech engine needs them: consonants, one vowel, consonants.

Only phonemes from these tables ever reach an engine, never a user's text.
"""

from dataclasses import dataclass

from cantilena.song import Language


def table(entries: str) -> dict[str, str]:
    return dict(entry.split("=") for entry in entries.split())


# ARPAbet in espeak's names.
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


@dataclass(frozen=True, slots=True)
class Phonemes:
    """A Mandarin syllable is sung from a recording of all of it, so `vowel` is its whole pinyin."""

    language: Language
    onset: tuple[str, ...]
    vowel: str
    coda: tuple[str, ...]
    ends_word: bool = True


LA = Phonemes("en", ("l",), "A:", ())


def phonemes_of(sounds: str, ends_word: bool = True) -> Phonemes:
    """The phonemes for a syllable's `sounds`; "la" if it has none that can be sung."""
    if sounds.islower():
        return Phonemes("zh", (), sounds, ())
    phones = sounds.split()
    places = [i for i, phone in enumerate(phones) if phone.rstrip("012") in _VOWELS]
    if not places:
        return LA
    at = places[0]
    onset, coda = (
        tuple(_CONSONANTS[phone] for phone in part if phone in _CONSONANTS)[:4]
        for part in (phones[:at], phones[at + 1 :])
    )
    vowel = _VOWELS.get(phones[at]) or _VOWELS[phones[at].rstrip("012")]
    return Phonemes("en", onset, vowel, coda, ends_word)
