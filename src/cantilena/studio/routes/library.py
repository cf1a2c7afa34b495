"""Saving, opening and deleting songs."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request
from pydantic import Field

from cantilena.studio.fields import Name
from cantilena.studio.library import ConflictError, Library, Listing, Saved

router = APIRouter(prefix="/api/library", tags=["Library"])


async def _library(request: Request) -> Library:
    return request.app.state.library


Songs = Annotated[Library, Depends(_library)]


class Save(Saved):
    replaces: Annotated[tuple[Name, ...], Field(max_length=1000)] = ()
    """The revisions that this one grew from. The stored one must be among them."""


@router.get("")
def list_songs(library: Songs) -> list[Listing]:
    """The saved songs, the latest first."""
    return library.listings()


@router.get("/{id}")
def open_song(id: Name, library: Songs) -> Saved:
    """A saved song, with its text, settings and takes."""
    if saved := library.open(id):
        return saved
    raise HTTPException(404, "the library has no such song; it may have been deleted")


@router.put("/{id}", status_code=204)
def save_song(id: Name, body: Save, library: Songs) -> None:
    """Save a song under an id of your choice. 409 if that would overwrite someone else's change."""
    try:
        library.save(id, body, body.replaces)
    except ConflictError as error:
        raise HTTPException(409, str(error)) from error


@router.delete("/{id}", status_code=204)
def delete_song(id: Name, revision: Name, library: Songs) -> None:
    """Delete a song. 409 if it has changed since `revision`."""
    try:
        library.delete(id, revision)
    except ConflictError as error:
        raise HTTPException(409, str(error)) from error
