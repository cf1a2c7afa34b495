"""How words sit on their melody, and how much they repeat themselves or other songs.

A *token* is a word in English and a character in Mandarin. A figure that a song gives no
occasion for is NaN.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise

from cantilena.errors import CantilenaError
from cantilena.measures.melody import share
from cantilena.song import Line, Song, Syllable
from cantilena.song.song import HAN
from cantilena.text.rhyme import rhyme_of

UNRHYMED = "X"
DANGLING = frozenset(
    """a an the and but or nor so yet for if as than that though although because cause unless
    until till til when whenever where wherever whereas whether while since about above across
    after against along amid among around at before behind below beneath beside besides between
    beyond by despite down during except from in inside into like near of off on onto out outside
    over past per round through thru throughout to toward towards under underneath unto up upon
    via with within without
    和 与 跟 同 及 以及 或 或者 而 而且 并 并且 但 但是 可是 却 因为 因 所以 如果 若 虽然 即使 就算
    只要 只有 于是 在 从 自从 把 被 向 往 朝 对 对于 给 为 为了 于 以 让 比 将 由 当
    除了 关于""".split()
)
"""Articles, conjunctions and prepositions, counting those that are as often adverbs."""
_TOKEN = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")


def tokens(text: str) -> list[str]:
    """Words or characters, in lower case and without punctuation."""
    return _TOKEN.findall(re.sub("['’]", "", text.casefold()))


def spelling(word: Iterable[Syllable]) -> str:
    """A word in lower case, with no punctuation but an apostrophe inside it."""
    text = "".join(syllable.text for syllable in word).casefold().replace("’", "'")
    return re.sub(r"[^\w']|_", "", text).strip("'")


def rhyme_groups(song: Song, scheme: str) -> list[list[int]]:
    """The lines, from 0, that should rhyme with each other.

    The scheme starts afresh, on new sounds, in each section and whenever its letters run out.
    """
    letters = "".join(scheme.upper().split())
    if not re.fullmatch("[A-Z]+", letters):
        raise CantilenaError(
            f"{scheme!r} is not a rhyme scheme; give a letter a line, as in ABAB, or X for no rhyme"
        )
    groups: dict[tuple[int, int, str], list[int]] = {}
    places = ((s, i) for s, section in enumerate(song.sections) for i in range(len(section.lines)))
    for line, (section, index) in enumerate(places):
        turn, place = divmod(index, len(letters))
        if letters[place] != UNRHYMED:
            groups.setdefault((section, turn, letters[place]), []).append(line)
    return [group for group in groups.values() if len(group) > 1]


def rhymes(first: Line, second: Line) -> bool:
    """Whether two lines end on one sound, but not on one word or character."""
    sounds = [rhyme_of(line.words[-1]) for line in (first, second)]
    last = [tokens(line.text)[-1:] for line in (first, second)]
    return bool(sounds[0]) and sounds[0] == sounds[1] and last[0] != last[1]


def rhymes_held(song: Song, scheme: str) -> list[bool]:
    """For each pair of lines that the scheme joins, whether they rhyme."""
    lines = song.lines
    pairs = (pair for group in rhyme_groups(song, scheme) for pair in combinations(group, 2))
    return [rhymes(lines[a], lines[b]) for a, b in pairs]


def dangling(song: Song) -> float:
    """The share of lines that end on an article, conjunction or preposition."""
    return share(spelling(line.words[-1]) in DANGLING for line in song.lines)


def mentions(song: Song, keyword: str) -> bool:
    """Whether some line has the keyword as whole words or characters."""
    wanted = f" {' '.join(tokens(keyword))} "
    return any(wanted in f" {' '.join(tokens(line.text))} " for line in song.lines)


def new_lines(song: Song) -> list[str]:
    """Each line's tokens, the first time that it is sung: a chorus is not a lack of variety."""
    texts = (" ".join(tokens(line.text)) for line in song.lines)
    return list(dict.fromkeys(filter(None, texts)))


def distinct(songs: Iterable[Song], limit: int | None = None) -> float:
    """Different tokens as a share of the first `limit` tokens of the songs' new lines."""
    sung = [token for song in songs for line in new_lines(song) for token in line.split()][:limit]
    return len(set(sung)) / len(sung) if sung else share([])


def adjacent_repeats(song: Song) -> float:
    """The share of neighbours in a line that are the same token."""
    return share(a == b for line in song.lines for a, b in pairwise(tokens(line.text)))


def longest_shared_runs(
    texts: Sequence[str], training: Iterable[str], limit: int = 24
) -> list[int]:
    """For each text, its longest run of tokens, up to `limit`, that a training text has too."""
    mine = [tuple(tokens(text)) for text in texts]
    runs = [{t[i : i + n] for i in range(len(t)) for n in range(1, limit + 1)} for t in mine]
    wanted: set[tuple[str, ...]] = set().union(*runs)
    shared = set()
    for text in map(tuple, map(tokens, training)):
        for start in range(len(text)):
            end = start + 1
            while end <= len(text) and (run := text[start:end]) in wanted:
                shared.add(run)
                end += 1
    return [max(map(len, own & shared), default=0) for own in runs]
