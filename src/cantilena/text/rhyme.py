"""What makes two lines rhyme."""

import re
from collections.abc import Sequence

from cantilena.song import Syllable

# The thirteen rhyme groups (十三辙) of Chinese song, each with the finals that belong to it.
_GROUPS = {
    final: finals[0]
    for finals in map(
        str.split,
        """a ia ua, o e uo io, ie ve ue, i v er, u, ai uai, ei ui, ao iao, ou iu, an ian uan van,
        en in un vn n m, ang iang uang, eng ing ong iong ng""".split(","),
    )
    for final in finals
}


def rhyme_of(word: Sequence[Syllable]) -> str:
    """Equal for two words that rhyme; empty for one with no sounds.

    In English it is the sounds from the last stressed vowel on (`AY T`). In Mandarin it is the
    last character's rhyme group (`ang`).
    """
    if not word:
        return ""
    if word[-1].tone:
        pinyin = re.sub("^([jqxy])u", r"\1v", word[-1].sounds).replace("ye", "ie")
        return _GROUPS.get(re.sub("^[^aeiouv]+(?=[aeiouv])", "", pinyin), pinyin)
    phones = " ".join(syllable.sounds for syllable in word).split()
    vowels = [index for index, phone in enumerate(phones) if phone[-1].isdigit()]
    stressed = [index for index in vowels if phones[index][-1] != "0"] or vowels
    return " ".join(phone.rstrip("012") for phone in phones[stressed[-1] :]) if vowels else ""
