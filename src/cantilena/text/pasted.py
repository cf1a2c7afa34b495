"""Lyrics from elsewhere, as plain lines: subtitles, LRC files, and what lyric sites add."""

import re

from cantilena.errors import CantilenaError

Numbered = list[tuple[int, str]]
"""Lines, each with its number in the user's text."""

_MOST_LINES = 100_000
_MOST_STAMPS = 50
_STAMP = re.compile(r"\[([0-9]{1,3}):([0-9]{2})(?:[.:,]([0-9]{1,3}))?\] *")
_WORD_STAMP = re.compile(r"<[0-9]{1,3}:[0-9]{2}(?:[.:][0-9]{1,3})?>")
_CUE = re.compile(r" *[0-9:]{5,8}[.,][0-9]{3} +--> ")
_MARKS = "*#@△※"
_RECALL = re.compile(
    rf"[(（]?(?:repeat|重[复複唱])[ :：]*([{_MARKS}][{_MARKS} ,，、]*)[)）]?", re.IGNORECASE
)
_SECTION_END = "---"


def unwrapped(typed: list[str]) -> Numbered:
    """The lines in the order they are sung, without time stamps or a site's additions."""
    _check_length(len(typed))
    lines = list(enumerate(typed, 1))
    for step in (_without_cues, _without_site, _in_time_order, _with_marked_repeats):
        lines = step(lines)
    return lines


def _check_length(lines: int) -> None:
    if lines > _MOST_LINES:
        raise CantilenaError(f"the text has over {_MOST_LINES:,} lines; split it into songs")


def _without_cues(lines: Numbered) -> Numbered:
    """Subtitles keep only their words: their blank lines part cues, not sections."""
    cues = {number for number, line in lines if _CUE.match(line)}
    if not cues:
        return lines
    return [
        (number, re.sub("</?[biu]>", "", line))
        for number, line in lines
        if number > min(cues) and number not in cues and line.strip()
        if not (number + 1 in cues and line.strip().isdigit())
    ]


def _without_site(lines: Numbered) -> Numbered:
    """Genius glues a header to the first line and `Embed` to the last, with an advert between."""
    first = lines[0][1]
    header = re.match(r"[0-9]+ Contributors?(.{1,200}?) Lyrics(.*)", first)
    if not header:
        return lines
    kept = [
        (number, re.sub("^You might also like|(?<![0-9])[0-9]*Embed$", "", line.rstrip()))
        for number, line in [(1, header[2]), *lines[1:]]
        if line.strip() != "You might also like"
    ]
    return [(1, f"Title: {header[1]}"), *kept]


def _in_time_order(lines: Numbered) -> Numbered:
    """Without LRC time stamps. A line that opens with several is sung at each."""
    timed: list[tuple[float, int, str]] = []
    several, blank = False, set()
    for number, line in lines:
        stamps = [int(m) * 60 + float(f"{s}.{part}0") for m, s, part in _STAMP.findall(line)]
        words = _STAMP.sub("", line)
        if not line.rstrip().endswith(words.strip()) or len(stamps) > _MOST_STAMPS:
            stamps = stamps[:1]
        several |= len(stamps) > 1
        if not line.strip():
            blank.add(number)
        times = stamps or [timed[-1][0] if timed else 0.0]
        timed += [(seconds, number, _WORD_STAMP.sub("", words)) for seconds in times]
        _check_length(len(timed))
    if several:
        timed = sorted(entry for entry in timed if entry[1] not in blank)
    return [(number, words) for _, number, words in timed]


def _with_marked_repeats(lines: Numbered) -> Numbered:
    """Chinese sites put a mark at each end of a passage, and recall it with `Repeat *,#`."""
    recalls = {n: found[1] for n, line in lines if (found := _RECALL.fullmatch(line.strip()))}
    marks = set("".join(recalls.values())) & set(_MARKS)
    closed = {line.rstrip()[-1:] for number, line in lines if number not in recalls}
    passages: dict[str, Numbered] = {}
    result: Numbered = []
    inside = ""
    for number, line in lines if recalls else ():
        words, end = line.strip(), (number, _SECTION_END)
        if number in recalls:
            for mark in filter(marks.__contains__, recalls[number]):
                if mark not in passages:
                    raise CantilenaError(
                        f"line {number}: there is no {mark} to repeat;"
                        f" put {mark} before and after its words"
                    )
                result += [end, *passages[mark], end]
                _check_length(len(result))
            inside = ""
            continue
        if words[:1] in marks and words[0] != inside:
            inside, line = words[0], words[1:]
            passages[inside] = []
            result.append(end)
        closes = bool(inside) and (line.rstrip()[-1:] == inside if inside in closed else not words)
        result.append((number, line.rstrip().removesuffix(inside)))
        if inside:
            passages[inside].append(result[-1])
        if closes:
            inside = ""
            result.append(end)
    return result or lines
