"""Seeded random lyrics, for property tests."""

import random

WORDS = (
    "I you we the a and to in of my your love night river morning remember away tonight "
    "beautiful forever light home rain falling under again little mountain believe tomorrow"
).split()
CHARACTERS = "我你好想天空美丽小河水月亮回家梦里唱歌远方春风雨有心"


def random_line(rng, language="en", words=None):
    count = words or rng.choice([1, 2, 3, 4, 5, 5, 6, 6, 7])
    if language == "zh":
        return "".join(rng.choices(CHARACTERS, k=count + 3))
    return " ".join(rng.choices(WORDS[:26] if count > 5 else WORDS, k=count))


def random_lyric(seed, language="en"):
    """Two verses of different shapes and a returning chorus; perhaps a pre-chorus and bridge."""
    rng = random.Random(seed)

    def section(heading, most):
        lines = [random_line(rng, language) for _ in range(rng.randint(1, most))]
        return "\n".join([f"[{heading}]", *lines])

    parts = [section("Verse 1", 6), *[section("Pre-Chorus", 2)] * rng.randint(0, 1)]
    parts += [section("Chorus", 5), section("Verse 2", 6), "[Chorus]"]
    parts += [section("Bridge", 3), "[Chorus]"] * rng.randint(0, 1)
    return "\n\n".join(parts + [section("Outro", 2)] * (rng.random() < 0.2))
