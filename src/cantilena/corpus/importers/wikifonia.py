"""Wikifonia lead sheets, named `CREDITS - TITLE.mxl`, with a style guessed for each."""

import re
from dataclasses import replace

from cantilena.corpus.importers import Imported, files
from cantilena.song import QUARTER, Song
from cantilena.song.time import place_in_bar

_CHILDREN = re.compile(
    r"nursery|children's|kinder(lied|song)|gyerek|twinkle,? twinkle|mary had a little|baa,? baa"
    r"|old ma?cdonald|london bridge is|humpty|itsy|row,? row|hickory dick|jack and jill"
    r"|fr.re jacques|are you sleeping|this old man|wheels on the bus|three blind mice|bo.peep"
    r"|pop,? goes the weasel|farmer in the dell|muffin man|mulberry bush|skip to my lou"
    r"|if you're happy|rock.a.bye,? baby|hot cross buns|little teapot|song of sixpence"
    r"|hush,? little baby|alphabet song|miss muffet|old king cole|polly put the kettle",
    re.I,
)
_FOLK = re.compile(r"\b(trad|folk|spiritual|anon|hymn|carol\b|shanty|volks|hungarian\b)", re.I)
_HYMN_WORDS = re.compile(r"\b(lord|jesus|christ|savio\w+|thee|thy|thou|praise|holy)\b", re.I)
_PLAIN_CHORDS = {"", "m", "7", "m7", "5", "sus2", "sus4", "7sus4", "add9", "madd9"}


def read(name: str, data: bytes) -> Imported:
    imported = files.read(name, data)
    credits, _, title = re.sub(r"\.mxl(\.\d+)?$", "", name).partition(" - ")
    song = replace(imported.song, title=imported.song.title or title)
    return replace(imported, song=replace(song, style=style_of(credits, song)))


def style_of(credits: str, song: Song) -> str:
    """Credits and titles tell folk and children's songs; pop pushes the beat over plain chords."""
    if _CHILDREN.search(f"{credits} {song.title}"):
        return "children"
    if _FOLK.search(credits):
        return "folk"
    notes = song.notes
    places = [place_in_bar(song.meters, note.start)[1] % QUARTER for note in notes]
    pushed = sum(0 < p > QUARTER - n.length for p, n in zip(places, notes, strict=True))
    syncopation = pushed / len(notes)
    chords = [change.chord for change in song.chords if change.chord]
    plain = sum(chord.quality in _PLAIN_CHORDS for chord in chords) / max(len(chords), 1)
    triads = sum("7" not in chord.quality for chord in chords) / max(len(chords), 1)
    if syncopation < 0.02 and plain > 0.9 and len(_HYMN_WORDS.findall(song.lyrics)) >= 3:
        return "folk"
    in_four = str(song.meter) in ("4/4", "2/2")
    return (
        "pop" if in_four and syncopation >= 0.1 and plain >= 0.85 and triads > 0.55 else "standard"
    )
