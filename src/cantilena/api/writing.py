"""`write_lyrics`: words for a tune."""

from dataclasses import replace
from pathlib import Path
from typing import Any, overload

from cantilena.api import arguments
from cantilena.errors import CantilenaError
from cantilena.song import Song
from cantilena.song.check import checked


@overload
def write_lyrics(song: Song, *, takes: None = None, **options: Any) -> Song: ...
@overload
def write_lyrics(song: Song, *, takes: int, **options: Any) -> list[Song]: ...
def write_lyrics(  # type: ignore[misc]
    song: Song,
    *,
    about: str | None = None,
    rhyme: str | None = None,
    draft: str | None = None,
    language: str | None = None,
    model: str | Path = "lyricist",
    seed: int | None = None,
    takes: int | None = None,
) -> Song | list[Song]:
    """Write words for a melody, which is not altered. With `takes`, return a list of songs.

    `about` is a topic or keywords, `rhyme` a scheme such as `ABAB`, and `draft` a text whose words
    are kept and whose `_` gaps are filled. A song that has gaps gets only those filled. `model` is
    `lyricist`, `icomposer`, a trained folder, or a pretrained language model's name or folder.
    """
    from cantilena import lyricist
    from cantilena.papers import icomposer

    name, tongue = str(model), arguments.checked_language(language)
    published = name in icomposer.MODELS or (Path(name).is_dir() and icomposer.owns(Path(name)))
    if published and (about or rhyme or draft or tongue == "en"):
        raise CantilenaError(
            f"{name} writes Mandarin from pitches alone; leave out --model to steer it"
        )

    def take(seed: int) -> Song:
        if published:
            written = icomposer.write_lyrics(song, name, seed=seed)
        else:
            written = lyricist.write(
                song,
                language=tongue,
                about=about,
                rhyme=rhyme,
                draft=draft,
                model=None if name == "lyricist" else name,
                seed=seed,
            )
        return checked(replace(written, seed=seed))

    return arguments.in_takes(take, seed, takes)
