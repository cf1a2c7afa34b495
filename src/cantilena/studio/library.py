"""The songs that the studio keeps, in one SQLite file in the user's data folder."""

from collections.abc import Collection
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import Field

from cantilena.errors import CantilenaError
from cantilena.studio.database import Database, Layout
from cantilena.studio.fields import MAX_TAKES, Body, LineNumber, Name, Short, SongField

LAYOUT = Layout(
    "Cantilena library",
    0x436E744C,
    1,
    """create table songs (
        id text primary key,
        revision text not null,
        title text not null,
        modified text not null,
        takes integer not null,
        work text not null
    )""",
)


class Take(Body):
    song: SongField
    text: str = ""
    """The lyric as it was typed for this take."""
    locked: tuple[LineNumber, ...] = ()


class Tune(Body):
    name: Short
    song: SongField


class Work(Body):
    """Everything that the page shows of one song. Typed text is kept even if it cannot be sung."""

    title: Short = ""
    text: str = ""
    start: Literal["words", "tune"] = "words"
    settings: dict[Short, str] = Field(default_factory=dict)
    tune: Tune | None = None
    """The melody that was brought, to write words for."""
    takes: Annotated[tuple[Take, ...], Field(max_length=MAX_TAKES)] = ()
    current: Annotated[int, Field(ge=0, lt=MAX_TAKES)] = 0


class Saved(Body):
    revision: Name
    """Names this state of the work. Whoever saves makes up a new one."""
    work: Work


class Listing(Body):
    id: str
    revision: str
    title: str
    modified: datetime
    takes: int


class ConflictError(CantilenaError):
    def __init__(self) -> None:
        super().__init__("this song was changed in another tab; open it again, or save a copy")


def default_folder() -> Path:
    return user_data_path("cantilena", appauthor=False)


class Library:
    def __init__(self, folder: Path) -> None:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise CantilenaError(f"{folder}: {error.strerror}; name another --library") from error
        self._file = Database(folder / "library.sqlite", LAYOUT, create=True)

    def listings(self) -> list[Listing]:
        """The latest first."""
        query = "select id, revision, title, modified, takes from songs order by modified desc"
        with self._file.transaction() as db:
            return [Listing(**row) for row in db.execute(query)]

    def open(self, id: str) -> Saved | None:
        with self._file.transaction() as db:
            row = db.execute("select revision, work from songs where id = ?", [id]).fetchone()
        return row and Saved(revision=row["revision"], work=Work.model_validate_json(row["work"]))

    def save(self, id: str, saved: Saved, replaces: Collection[str]) -> None:
        """Store a work, unless the stored one is a revision that the saver has not seen."""
        work = saved.work
        now = datetime.now(UTC).isoformat(timespec="microseconds")
        row = id, saved.revision, _title(work), now, len(work.takes), work.model_dump_json()
        with self._file.transaction(writes=True) as db:
            old = db.execute("select revision, work from songs where id = ?", [id]).fetchone()
            if old and old["revision"] not in replaces and old["work"] != row[-1]:
                raise ConflictError
            db.execute("replace into songs values (?, ?, ?, ?, ?, ?)", row)

    def delete(self, id: str, revision: str) -> None:
        with self._file.transaction(writes=True) as db:
            old = db.execute("select revision from songs where id = ?", [id]).fetchone()
            if old and old["revision"] != revision:
                raise ConflictError
            db.execute("delete from songs where id = ?", [id])


def _title(work: Work) -> str:
    """Its own title, or else the best that can be made of what it has."""
    lines = (line.strip() for line in work.text.splitlines())
    opening = next((line for line in lines if line and not line.endswith(("]", ":"))), "")
    titles = (work.title, *(take.song.title for take in work.takes), opening[:80])
    return next(filter(None, titles), work.tune.name if work.tune else "")
