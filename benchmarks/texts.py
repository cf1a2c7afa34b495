"""Lyrics of any length for timing: seeded nonsense in the shape of a song."""

import random

_ENGLISH = (
    "I you we they the a and to in of my your for with on when love night river morning remember "
    "away tonight beautiful forever light home rain falling under again little mountain believe "
    "tomorrow window silver golden road stone whisper thunder garden letter empty city burning "
    "cold warm hold run wait dream summer shadow yesterday alone together island candle paper"
)
_MANDARIN = (
    "我 你 他们 的 在 是 想 爱 走 看 天空 美丽 小河 月亮 回家 梦里 唱歌 远方 春风 下雨 心里 城市 "
    "明天 昨夜 等待 温柔 灯火 海洋 故乡 眼泪 微笑 时间 路上 一起 永远 花开 窗外 星星 慢慢 记得"
)


def lyric(lines: int, language: str = "en", seed: int = 0) -> str:
    """Verses of six lines, each followed by the same four-line chorus; eight syllables or so."""
    rng = random.Random(seed)
    words, space = (_ENGLISH.split(), " ") if language == "en" else (_MANDARIN.split(), "")

    def stanza(count: int) -> list[str]:
        return [space.join(rng.choices(words, k=rng.randint(4, 6))) for _ in range(count)]

    chorus, sections = stanza(4), []
    while lines > 0:
        heading, body = ("Chorus", chorus) if len(sections) % 2 else ("Verse", stanza(6))
        sections.append("\n".join([f"[{heading}]", *body[:lines]]))
        lines -= len(body)
    return "\n\n".join(sections)
