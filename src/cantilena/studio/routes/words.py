"""Showing how a lyric will be sung, and correcting it."""

from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from cantilena.errors import CantilenaError, located
from cantilena.files import decode
from cantilena.song import Language
from cantilena.studio.corrections import corrected
from cantilena.studio.fields import MAX_TEXT, UPLOAD, Body, LineNumber, Short, Text
from cantilena.text import parse_lyrics

router = APIRouter(prefix="/api", tags=["Words"])


class Lyric(Body):
    text: Text = Field(examples=["Leave a light on in the harbour"])
    language: Language | None = None


class Correction(Lyric):
    line: LineNumber
    syllable: Annotated[int, Field(ge=1)]
    """Any syllable of the word, from 1 within the line."""
    said: Annotated[str, Field(max_length=100, pattern=r"^[^{}\[\]\r\n]*$", examples=["01"])]
    """A stress for each syllable (`010`), a word that sounds the same, or pinyin (`zhang3`).
    Empty takes a correction away."""


class SungSyllable(Body):
    text: str
    ends_word: bool
    stress: int
    tone: int
    sounds: str


class SungSection(Body):
    label: str
    lines: list[list[SungSyllable]]


class Scansion(Body):
    language: Language | None
    sections: list[SungSection]


@router.post("/syllables")
def syllables(body: Lyric) -> Scansion:
    """A lyric's sections, lines and syllables, with stresses or tones."""
    sheet = parse_lyrics(body.text, body.language)
    sections = [
        SungSection(
            label=section.label,
            lines=[
                [SungSyllable.model_validate(s, from_attributes=True) for s in line.syllables]
                for line in section.lines
            ],
        )
        for section in sheet.sections
    ]
    return Scansion(language=sheet.language, sections=sections)


@router.post("/correct")
def correct(body: Correction) -> Lyric:
    """The same text, with one word's correction written after it in braces."""
    text = corrected(body.text, body.language, body.line - 1, body.syllable - 1, body.said.strip())
    return Lyric.model_construct(text=text, language=body.language)


@router.post("/text", openapi_extra=UPLOAD)
async def text(request: Request, name: Short) -> Lyric:
    """The text of a lyric file in any common encoding, sent as the request's body."""
    with located(name):
        decoded = await run_in_threadpool(decode, await request.body())
        if len(decoded) > MAX_TEXT:
            raise CantilenaError(f"the studio takes up to {MAX_TEXT:,} characters; split the text")
    return Lyric(text=decoded.removeprefix("\ufeff").replace("\r\n", "\n"))
