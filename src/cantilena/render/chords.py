"""Chords for those who need them, whether or not the song came with any."""

from cantilena.song import Song


def with_chords(song: Song) -> Song:
    if any(change.chord for change in song.chords):
        return song
    from cantilena.composer import harmonise

    return harmonise(song)
