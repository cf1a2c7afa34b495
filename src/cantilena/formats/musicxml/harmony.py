"""Chord symbols to and from `<harmony>` elements."""

from cantilena.errors import CantilenaError
from cantilena.formats.musicxml.document import Element, add
from cantilena.song import Chord
from cantilena.song.chord import QUALITIES
from cantilena.song.pitch import fifths_of, step_and_alter

Degree = tuple[int, int, str]
"""A degree's number, its alteration, and `add`, `alter` or `subtract`."""

_KINDS = {
    "": "major", "m": "minor", "dim": "diminished", "aug": "augmented",
    "sus2": "suspended-second", "sus4": "suspended-fourth", "5": "power", "6": "major-sixth",
    "m6": "minor-sixth", "7": "dominant", "maj7": "major-seventh", "m7": "minor-seventh",
    "m7b5": "half-diminished", "dim7": "diminished-seventh", "mmaj7": "major-minor",
    "aug7": "augmented-seventh", "9": "dominant-ninth", "maj9": "major-ninth", "m9": "minor-ninth",
    "11": "dominant-11th", "m11": "minor-11th", "13": "dominant-13th",
}  # fmt: skip
# Qualities that MusicXML builds from a simpler one and an added degree.
_ADDED = {
    "7sus4": ("sus4", 7, 0),
    "add9": ("", 9, 0),
    "madd9": ("m", 9, 0),
    "7b9": ("7", 9, -1),
    "7#9": ("7", 9, 1),
}
_QUALITY_OF_KIND = {kind: quality for quality, kind in _KINDS.items()} | {
    "dominant-seventh": "7", "minor-major": "mmaj7", "augmented-ninth": "aug7", "sus47": "7sus4",
    "major-11th": "maj9", "major-13th": "maj9", "minor-13th": "m11", "maj69": "6",
}  # fmt: skip
# An added seventh is minor: added degrees are counted from a dominant chord.
_SEMITONES = {1: 0, 2: 2, 3: 4, 4: 5, 5: 7, 6: 9, 7: 10, 9: 14, 11: 17, 13: 21}
_SAME_DEGREE = {3: {3, 4}, 5: {6, 7, 8}, 7: {10, 11}}


def read(element: Element) -> Chord | None:
    """The nearest chord that a Song can hold. None is "no chord"."""
    kind = element.find("kind")
    name = "" if kind is None else (kind.text or "").strip()
    root = _place(element, "root")
    if name == "none" or root is None:
        return None
    quality = _QUALITY_OF_KIND.get(name)
    if quality is None:
        quality = _typed(name) or _typed("" if kind is None else kind.get("text", ""))
    degrees = [
        (
            int(degree.findtext("degree-value") or 1),
            round(float(degree.findtext("degree-alter") or 0)),
            (degree.findtext("degree-type") or "add").strip(),
        )
        for degree in element.iterchildren("degree")
    ]
    return Chord(root, _altered(quality, degrees) if degrees else quality, _place(element, "bass"))


def write(measure: Element, chord: Chord | None) -> Element:
    element = add(measure, "harmony")
    _write_place(element, "root", chord.root if chord else 0)
    if chord is None:
        element[0][0].set("text", "")
        add(element, "kind", "none", text="N.C.")
        return element
    base, added, alter = _ADDED.get(chord.quality, (chord.quality, 0, 0))
    add(element, "kind", _KINDS[base], text=chord.quality)
    if chord.bass is not None:
        _write_place(element, "bass", chord.bass)
    if added:
        degree = add(element, "degree", print_object="no")
        for name, value in (("value", added), ("alter", alter), ("type", "add")):
            add(degree, f"degree-{name}", value)
    return element


def _place(harmony: Element, name: str) -> int | None:
    note = harmony.find(name)
    step = "" if note is None else (note.findtext(f"{name}-step") or "").strip()
    if note is None or len(step) != 1 or step not in "ABCDEFG":
        return None
    return fifths_of(step, round(float(note.findtext(f"{name}-alter") or 0)))


def _write_place(harmony: Element, name: str, fifths: int) -> None:
    step, alter = step_and_alter(fifths)
    note = add(harmony, name)
    add(note, f"{name}-step", step)
    if alter:
        add(note, f"{name}-alter", alter)


def _typed(text: str) -> str:
    """The quality of a kind that was typed as it is printed, such as `min7`."""
    try:
        return Chord.parse(f"C({text})").quality
    except CantilenaError:
        return ""


def _altered(quality: str, degrees: list[Degree]) -> str:
    tones = set(QUALITIES[quality])
    for number, alter, action in degrees:
        natural = _SEMITONES.get(number, 0)
        # Files often "add" an altered fifth when they mean to replace the fifth.
        if action != "add" or number == 5:
            tones -= _SAME_DEGREE.get(number, {natural})
        if action != "subtract":
            tones.add(natural + alter)
    classes = {tone % 12 for tone in tones}

    def distance(name: str) -> tuple[int, bool]:
        """A foreign tone is worse than a missing one, and the third and seventh matter most."""
        held = {tone % 12 for tone in QUALITIES[name]}
        missing = sum(2 if tone in (3, 4, 10, 11) else 1 for tone in classes - held)
        return 3 * len(held - classes) + missing, name != quality

    return min(QUALITIES, key=distance)
