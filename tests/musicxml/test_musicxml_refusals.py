import io
import json
import random
import re
import subprocess
import sys
import zipfile
from contextlib import suppress

import pytest
from songs import random_song

from cantilena import CantilenaError, export, formats
from cantilena.formats.musicxml import writer

SCORE = writer.write(random_song(1, lines=2)).replace(b"Cantilena", b"Another")
PITCH = "<pitch><step>C</step><octave>4</octave></pitch>"
NOTE = f"<note>{PITCH}<duration>1</duration></note>"
REPEAT = '<barline><repeat direction="backward" times="99999"/></barline>'
CAPPED = """
import json, pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (400 << 20, 400 << 20))
from cantilena import CantilenaError, formats
messages = {}
for file in pathlib.Path(sys.argv[1]).iterdir():
    try:
        formats.read(file.read_bytes(), "song.mxl")
    except CantilenaError as error:
        messages[file.name] = str(error)
print(json.dumps(messages))
"""


def part(measures, doctype=""):
    return f"{doctype}<score-partwise><part>{measures}</part></score-partwise>".encode()


def sung(text, doctype=""):
    lyric = f"<lyric><text>{text}</text></lyric></note>"
    return part(f"<measure>{NOTE.replace('</note>', lyric)}</measure>", doctype)


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method, compresslevel=1) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def hostile_files(secret):
    laughs = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(10))
    bomb = zipped({"a.xml": b" " * (51 << 20)})
    size = (51 << 20).to_bytes(4, "little")
    lyrics = "<lyric><text>a</text></lyric>" * 50_000
    outside = f'<container><rootfile full-path="../{secret.name}"/></container>'
    return {
        "empty": (b"", "damaged"),
        "cut short": (SCORE[:-300], "damaged"),
        "cut archive": (zipped({"a.xml": SCORE})[:-40], "archive is damaged"),
        "web page": (b"<html/>", "not a MusicXML score"),
        "laughs": (sung("&e10;", f'<!DOCTYPE a [<!ENTITY e0 "ha">{laughs}]>'), "entit"),
        "entity": (sung("&e;", f'<!DOCTYPE a [<!ENTITY e SYSTEM "{secret.as_uri()}">]>'), "entit"),
        "zip bomb": (bomb, "over the limit of 50 MB"),
        "lying zip bomb": (bomb.replace(size, b"\x10\0\0\0"), "archive is damaged"),
        "bzip2": (zipped({"a.xml": SCORE}, zipfile.ZIP_BZIP2), "archive is damaged"),
        "many members": (zipped(dict.fromkeys(map(str, range(10_001)), b"")), "over 10,000 files"),
        "path outside": (zipped({"META-INF/container.xml": outside}), "no MusicXML score"),
        "many tags": (part("<a/>" * 3_000_000), "XML tags"),
        "deep": (part("<a>" * 5000 + "</a>" * 5000), "damaged"),
        "many bars": (part("<measure/>" * 200_000), "bars in all"),
        "many repeats": (part(f"<measure>{NOTE}{REPEAT}</measure>" * 3000), "with its repeats"),
        "many rows": (sung("a").replace(b"</note>", f"{lyrics}</note>".encode()), "rows of lyrics"),
        "long syllable": (sung("a" * 1_000_000), "over 2,000 characters"),
        "endless note": (sung("a").replace(b">1<", b">1e200<"), "split it"),
        "no notes": (part("<measure/>"), "no notes"),
    }


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory cap")
def test_hostile_files_are_refused_under_a_memory_cap(tmp_path):
    secret = tmp_path / "secret.xml"
    secret.write_bytes(SCORE)
    (folder := tmp_path / "files").mkdir()
    files = hostile_files(secret)
    for name, (data, _) in files.items():
        (folder / name).write_bytes(data)
    result = subprocess.run([sys.executable, "-c", CAPPED, folder], capture_output=True, check=True)
    messages = json.loads(result.stdout)
    for name, (_, cause) in files.items():
        assert cause in messages[name], name
        assert "\n" not in messages[name]


def test_an_external_doctype_is_not_opened(tmp_path):
    (dtd := tmp_path / "score.dtd").write_text('<!ENTITY e "secret">')
    song = formats.read(sung("la&e;", f'<!DOCTYPE a SYSTEM "{dtd.as_uri()}">'), "a.xml")
    assert song.lyrics == "la"


def test_a_malformed_container_does_not_hide_the_only_score():
    archive = zipped({"META-INF/container.xml": "<a & b", "song.xml": SCORE})
    assert formats.read(archive, "a.mxl") == formats.read(SCORE, "a.xml")


VALUES = [b"", b"0", b"-1", b"7", b"99999", b"1e99", b"nan", b"inf", b"0.001", b"x", b"3+2", b"H"]
SIGNS = [
    b"<chord/>", b"<grace/>", b"<voice>2</voice>", b'<tie type="stop"/>', b'<sound dacapo="yes"/>',
    b'<sound dalsegno="a" tempo="3"/>', b'<sound segno="a"/>', b'<sound coda="a"/>',
    b'<sound tocoda="a"/>', b'<sound fine="yes"/>', b"<backup><duration>700</duration></backup>",
    b'<barline><repeat direction="backward"/></barline>', b"</measure><measure>",
    b'<barline><repeat direction="forward"/></barline>',
    b'<lyric number="2"><text>b</text></lyric>',
    b'<barline><ending type="start" number="1"/></barline>',
    b'<barline><ending type="start" number="2"/></barline>',
    b"<attributes><time><beats>3</beats><beat-type>8</beat-type></time></attributes>",
]  # fmt: skip


def mutated(seed):
    """A score that is mostly still XML, with values changed, lines lost and signs strewn in."""
    rng = random.Random(seed)
    lines = (SCORE if seed % 3 else SCORE.replace(b"Another", b"Cantilena")).splitlines()
    for _ in range(rng.randint(1, 12)):
        index = rng.randrange(3, len(lines) - 1)
        line, action = lines[index], rng.random()
        if action < 0.3:
            lines[index] = re.sub(rb">[^<]+</", b">" + rng.choice(VALUES) + b"</", line)
        elif action < 0.4 and re.search(rb"/>|>.*</", line):
            del lines[index]
        else:
            ends = [i for i, text in enumerate(lines) if text.strip() in (b"</note>", b"</pitch>")]
            index, sign = rng.choice(ends), rng.choice(SIGNS)
            if b"measure" not in sign or b"</note>" in lines[index]:
                lines.insert(index + 1, sign)
    return b"\n".join(lines)


def test_a_mutated_score_is_a_song_that_can_be_written_or_a_refusal():
    songs = []
    for seed in range(400):
        with suppress(CantilenaError):
            songs.append(formats.read(mutated(seed), "a.xml"))
    assert 200 < len(songs) < 400
    for song in [song for song in songs if len(song.bars) < 100][::4]:
        assert formats.read(writer.write(song), "a.xml").notes == song.notes


def test_a_corrupt_archive_is_the_same_song_or_a_refusal():
    rng, whole = random.Random(0), export.to_bytes(random_song(1, lines=1), ".mxl")
    song = formats.read(whole, "a.mxl")
    for _ in range(500):
        data = bytearray(whole)
        data[rng.randrange(len(data))] = rng.randrange(256)
        with suppress(CantilenaError):
            assert formats.read(bytes(data), "a.mxl") == song
