"""What neighbouring words do to a reading: particles, and tone sandhi."""

from itertools import accumulate

from cantilena.text.mandarin.readings import Reading, of_word

_NUMERALS = "〇零一二三四五六七八九十"
_BEFORE_PLAIN_YI = _NUMERALS + "第初唯惟统万之单专周期"
_PRONOUNS = frozenset("我 你 妳 他 她 我们 你们 他们 咱 咱们 还 就 都 也 总 可".split())
_BEFORE_GROUND = frozenset("的 天 一 这 那 满 在 落 和 与 了 片 块 遍 此 原".split())


def spoken(words: list[str], fixed: dict[int, Reading]) -> list[Reading]:
    """Each character's reading in one breath of simplified words. `fixed` ones stay as given."""
    readings = [
        reading
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False)
        for reading in _in_context(before, word, after)
    ]
    text = "".join(words)
    readings = [fixed.get(index, reading) for index, reading in enumerate(readings)]
    tones = [tone for _, tone in readings]
    ends = set(accumulate(map(len, words)))
    for index in range(len(text) - 1):
        if text[index] in "一不" and tones[index] != 5 and index not in fixed:
            tones[index] = _yi_or_bu(text, index, tones[index + 1], ends)
    # A third tone rises before another: within words first, then from the end of the breath, so
    # that 我很好 is 3 2 3 while 展览馆 is 2 2 3.
    pairs = range(len(text) - 1)
    within = [index for index in pairs if index + 1 not in ends]
    across = [index for index in reversed(pairs) if index + 1 in ends]
    for index in within + across:
        if tones[index] == tones[index + 1] == 3 and index not in fixed:
            tones[index] = 2
    return [(sounds, tone) for (sounds, _), tone in zip(readings, tones, strict=True)]


def _in_context(before: str, word: str, after: str) -> tuple[Reading, ...]:
    is_ground = before in _BEFORE_GROUND or after in "上下里的"
    if word == "地" and before and not is_ground:
        return (("de", 5),)
    if len(word) == 3 and word[0] == word[1] and word[2] == "地":
        return (*of_word(word[:2]), ("de", 5))
    if word == "得" and after and before in _PRONOUNS:
        return (("dei", 3),)
    if word == "只" and before and before[-1] in _NUMERALS + "两几每那这":
        return (("zhi", 1),)
    if word == "长" and after[:1] in ("得", "出", "满", "着", "大", "成", "在", "了"):
        return (("zhang", 3),)
    if word == "还" and after[:1] in ("给", "我", "你"):
        return (("huan", 2),)
    return of_word(word)


def _yi_or_bu(text: str, index: int, following_tone: int, ends: set[int]) -> int:
    before, after = text[index - 1 : index], text[index + 1]
    if text[index] == "不":
        return 2 if following_tone == 4 and after != "一" else 4
    ends_longer_word = index + 1 in ends and index > 0 and index not in ends
    if ends_longer_word or after in _NUMERALS + "月号" or (before and before in _BEFORE_PLAIN_YI):
        return 1
    return 2 if following_tone == 4 or after == "个" else 4
