"""Seeded random songs, for property tests that need no model."""

import random

from cantilena.song import (
    Chord,
    ChordChange,
    Key,
    KeyChange,
    Line,
    Meter,
    MeterChange,
    Note,
    Section,
    Song,
    Syllable,
    TempoChange,
)

WORDS = {
    "en": ["riv er", "light", "the", "morn ing", "re mem ber", "home", "I'm", "ca fé", "a way,"],
    "zh": ["月 亮", "我", "小 河", "唱", "远 方", "的", "春 天", "回 家"],
}
# Rhythm cells in ticks; each fills whole quarter notes.
CELLS = [[480], [240, 240], [360, 120], [720, 240], [960], [120, 240, 120], [240, 480, 240]]


def random_song(seed, language="en", lines=6, meter=None):
    """A song with pickups, melisma, triplets, ties over bar lines, accidentals and chords."""
    rng = random.Random(seed)
    meter = Meter.parse(meter or rng.choice(["4/4", "4/4", "3/4", "2/4", "2/2", "6/8"]))
    key = Key(rng.randint(-5, 5), rng.choice(["major", "minor"]))
    pitches = [p for p in range(58, 76) if p % 12 in key.scale or rng.random() < 0.1]
    cells = CELLS if meter.compound else [*CELLS, [160, 160, 160]]
    bar, downbeat, made = meter.bar_ticks, meter.bar_ticks, []
    for _ in range(lines):
        tick, lengths, syllables = downbeat - rng.choice([0, 480]), [], []
        for word in rng.choices(WORDS[language], k=rng.randint(3, 5)):
            for index, text in enumerate(word.split(), 1):
                notes = []
                for _ in range(1 + (rng.random() < 0.12)):
                    lengths = lengths or list(rng.choice(cells))
                    choices = [p for p in pitches if not notes or p != notes[-1].pitch]
                    notes.append(Note(tick, lengths.pop(0), rng.choice(choices)))
                    tick = notes[-1].end
                syllables.append(Syllable(text, tuple(notes), index == len(word.split())))
        made.append((downbeat, Line(tuple(syllables))))
        downbeat = (tick + 960) // bar * bar + bar
    half = (lines + 1) // 2
    parts = [("verse", "Verse 1", made[:half]), ("chorus", "Chorus", made[half:])]
    palette = [(0, ""), (1, "7"), (-1, ""), (3, "m"), (2, "m7")]
    chords = [rng.choice(palette) for _ in range(bar, made[-1][1].end, bar)]
    return Song(
        tuple(
            Section(tuple(line for _, line in part), role, label, part[0][0])
            for role, label, part in parts
            if part
        ),
        title=f"Song {seed}",
        language=language,
        keys=(KeyChange(0, key),),
        meters=(MeterChange(0, meter),),
        tempos=(TempoChange(0, float(rng.choice([72, 96, 120]))),),
        chords=tuple(
            ChordChange(bar * number, Chord(key.fifths + root, quality))
            for number, (root, quality) in enumerate(chords, 1)
        ),
    )
