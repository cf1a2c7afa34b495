"""What each writer is asked for: a held-out tune, a topic and a rhyme scheme."""

from dataclasses import dataclass, replace
from itertools import cycle
from pathlib import Path

from cantilena.corpus import store
from cantilena.errors import CantilenaError
from cantilena.song import Language, Section, Song, Syllable

TOPICS = {
    "en": """sea winter home train mother moon river city freedom summer letter garden money
        morning war friend mountain wedding whiskey goodbye fire childhood road stars autumn
        dancing prayer storm coffee birds midnight memory desert sleep prison window gold
        horse school telephone father harbor roses lonely island heaven work shadow piano wind""",
    "zh": """大海 冬天 故乡 火车 妈妈 月亮 河流 城市 自由 夏天 思念 花园 青春 早晨 战争 朋友 高山
        婚礼 酒 离别 火 童年 旅行 星星 秋天 跳舞 祈祷 下雨 咖啡 小鸟 夜晚 回忆 沙漠 梦想 眼泪 窗
        阳光 草原 学校 电话 父亲 港口 玫瑰 孤独 时间 天堂 工作 影子 钢琴 风""",
}
SCHEMES = ("ABAB", "AABB", "XAXA")
_UNFIT = "chinese-folk"
"""Its words are often misread or in dialect, so they are no standard to measure against."""


@dataclass(frozen=True)
class Task:
    human: Song
    about: str
    rhyme: str
    seed: int

    @property
    def tune(self) -> Song:
        """The song without its words."""
        bare = self.human.with_syllables(Syllable("", s.notes) for s in self.human.syllables)
        return replace(bare, language=None, title="")


def tasks(
    corpus: Path, language: Language, split: store.Split, count: int, lines: int, seed: int
) -> list[Task]:
    """The first lines of one version of each song, in the order of the songs' hashes."""
    entries = store.read(corpus, split=split, language=language, aligned=True)
    songs = {}
    for entry in (entry for entry in entries if entry.source != _UNFIT):
        worded = [line for line in entry.song.lines if all(s.letters for s in line.syllables)]
        if len(worded) >= lines and (entry.canonical or entry.cluster not in songs):
            first = Section(tuple(replace(line, guide=None) for line in worded[:lines]))
            songs[entry.cluster] = replace(entry.song, sections=(first,), second_part=())
    if not songs:
        raise CantilenaError(f"{corpus}: it has no {split} songs of {lines} lines in {language}")
    chosen = zip(sorted(songs)[:count], cycle(TOPICS[language].split()), cycle(SCHEMES))
    return [Task(songs[c], about, rhyme, seed + i) for i, (c, about, rhyme) in enumerate(chosen)]
