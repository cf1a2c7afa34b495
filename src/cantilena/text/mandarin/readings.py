"""The pinyin of each character of a word, from pypinyin's dictionaries, before any sandhi."""

import re
import unicodedata
from functools import cache, lru_cache

from cantilena.text.lookup import SortedFile

Reading = tuple[str, int]
"""Pinyin without its tone, and the tone from 1 to 5."""

_PHRASES = SortedFile("pypinyin", "phrases_dict.json", rb'^"([^"]+)":')
_CHARACTERS = SortedFile("pypinyin", "pinyin_dict.json", rb'^"([0-9]+)":', int)
_TONE_MARKS = "\u0304\u0301\u030c\u0300"
_LONGEST_PHRASE = 6


def _table(entries: str) -> dict[str, list[str]]:
    pairs = (entry.split("=") for entry in entries.split())
    return {word: pinyin.split(",") for word, pinyin in pairs}


# What a lyric usually means by these, where the dictionaries have something else first, or nothing.
_IN_SONGS = _table(
    """
    长=chang2 妳=ni3 得=de5 啊=a5 呀=ya5 哟=yo5 哦=o4 喔=o1 嗯=en4 呣=mu2 噢=o1 啦=la5
    弹=tan2 泊=bo2 似=si4 佛=fo2 教=jiao1 咯=lo5 嘞=lei5 哩=li5 子=zi3 尽=jin4 祢=ni3
    喽=lou5 呐=na5 嘛=ma5 干=gan1 倒=dao3 数=shu3 脏=zang1 曲=qu3 铺=pu1 划=hua2 地=di4
    缘分=yuan2,fen4 背着=bei1,zhe5 两行=liang3,hang2 千行=qian1,hang2 行行=hang2,hang2
    长满=zhang3,man3 长出=zhang3,chu1 长成=zhang3,cheng2 不了=bu4,liao3
    一行行=yi1,hang2,hang2
    """
)
# The same, for the first character of a longer word.
_OPENING = _table("得=de2 重=chong2 教=jiao4 数=shu4")
_NEUTRAL_ENDING = frozenset(
    """
    妈妈 爸爸 哥哥 姐姐 弟弟 妹妹 爷爷 奶奶 星星 娃娃 宝宝 谢谢 朋友 月亮 喜欢 时候 衣服 漂亮 明白
    告诉 故事 事情 消息 意思 姑娘 眼睛 耳朵 头发 舒服 休息 认识 清楚 糊涂 热闹 先生 东西 地方 石头
    木头 丫头 骆驼 葡萄 玻璃 灯笼 风筝 玫瑰 名字 力气 脾气 尾巴 嘴巴 商量 麻烦
    """.split()
)


def parse(pinyin: str) -> Reading:
    """`zhǎng` or `zhang3`. Pinyin with neither mark nor digit is in the neutral tone."""
    letters = (
        unicodedata.normalize("NFD", pinyin.lower()).replace("u\u0308", "v").replace("u:", "v")
    )
    marks = [_TONE_MARKS.index(char) + 1 for char in letters if char in _TONE_MARKS]
    digits = [int(char) or 5 for char in letters if char in "012345"]
    return re.sub("[^a-z]", "", letters), [*marks, *digits, 5][0]


@lru_cache(maxsize=2**16)
def of_word(word: str) -> tuple[Reading, ...]:
    """A reading for each character of a word in simplified script."""
    readings: list[Reading] = []
    while (at := len(readings)) < len(word):
        ends = range(min(len(word), at + _LONGEST_PHRASE), at + 1, -1)
        phrase = next(filter(None, (_of_phrase(word[at:end]) for end in ends)), None)
        readings += phrase or [_of_character(word, at)]
    for end in range(2, len(word) + 1):
        if word[end - 2 : end] in _NEUTRAL_ENDING:
            readings[end - 1] = (readings[end - 1][0], 5)
    return tuple(readings)


@cache
def syllables() -> frozenset[str]:
    """Every syllable of Mandarin, without tones."""
    spelled = set(re.findall(r'[^\s\d"{}:,]+', _CHARACTERS.data.decode()))
    return frozenset(parse(pinyin)[0] for pinyin in spelled)


def _of_phrase(phrase: str) -> list[Reading]:
    if phrase in _IN_SONGS:
        return list(map(parse, _IN_SONGS[phrase]))
    entry = _PHRASES.near(phrase).partition(f'"{phrase}":'.encode())[2].decode(errors="ignore")
    return [parse(pinyin) for pinyin in re.findall(r'\[\s*"([^"]+)"', entry)[: len(phrase)]]


def _of_character(word: str, at: int) -> Reading:
    character = word[at]
    if character == "子" and at:
        return "zi", 5
    opening = _OPENING.get(character) if at == 0 and len(word) > 1 else None
    if chosen := opening or _IN_SONGS.get(character):
        return parse(chosen[0])
    code = str(ord(character))
    entry = _CHARACTERS.near(code).partition(f'"{code}": "'.encode())[2]
    # A character that no dictionary can pronounce is still sung, on an open vowel.
    return parse(re.split(b'[,"]', entry)[0].decode() or "a")
