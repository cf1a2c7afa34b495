import io
import re
import subprocess
import sys
from pathlib import Path

import pytest
from lxml import etree

import cantilena
from cantilena.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"
VERSE = (
    "[Verse]\nI'm leaving the café today\nThe river's running far away\n\n[Chorus]\nCarry me home\n"
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("words.txt").write_text(VERSE, encoding="utf-8")
    return tmp_path


def run(command):
    return main(command.split())


def test_the_main_job_runs_without_torch_or_a_network():
    script = (
        "import socket, sys; socket.socket.connect = None; sys.modules['torch'] = None; "
        "from cantilena.cli import main; sys.exit(main())"
    )
    lyric = EXAMPLES / "harbour-light.txt"
    outputs = "-o song.html -o song.mid -o song.musicxml --seed 1".split()
    subprocess.run([sys.executable, "-c", script, "compose", lyric, *outputs], check=True)
    song = cantilena.compose(lyric.read_text(), seed=1)
    for name in ("song.mid", "song.musicxml"):
        read = cantilena.load(name)
        assert (read.notes, read.lyrics) == (song.notes, song.lyrics)
    assert song.title in Path("song.html").read_text(encoding="utf-8")


def test_without_an_output_it_prints_the_song_and_writes_a_new_page(capsys):
    assert run("compose words.txt --seed 7") == run("compose words.txt --seed 7") == 0
    printed = capsys.readouterr().out
    assert "seed 7" in printed
    assert "Carry me home" in printed
    assert sorted(path.name for path in Path().glob("*.html")) == ["words.2.html", "words.html"]


@pytest.mark.parametrize(
    "data",
    [
        VERSE.encode("utf-8-sig"),
        VERSE.replace("\n", "\r\n").encode("utf-16"),
        VERSE.replace("'", "’").encode("cp1252"),
        VERSE.replace(" ", " \t").replace("\n", "  \n").encode(),
        VERSE.replace("\n", "\n\n").encode(),
        VERSE.upper().encode(),
    ],
)
def test_a_file_saved_another_way_gives_the_same_tune(data):
    Path("other.txt").write_bytes(data)
    assert run("compose other.txt --seed 3 -o song.json") == 0
    assert cantilena.load("song.json").notes == cantilena.compose(VERSE, seed=3).notes


def test_standard_input_and_numbered_takes(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(VERSE.encode())))
    assert run("compose - --seed 5 --takes 2 -o song.json") == 0
    assert [cantilena.load(f"song-{n}.json") for n in (1, 2)] == cantilena.compose(
        VERSE, seed=5, takes=2
    )


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (b"", "", "words.txt: .*no words"),
        (bytes(range(256)) * 20, "", "binary"),
        ("さくら さくら やよいの そらは".encode(), "", "English.*Mandarin"),
        (b"la " * 20_001, "", "20,000 syllables"),
        (b"la la", "--range C4-C#4", "too narrow"),
        (b"la la", "--tempo fast", "--tempo"),
        (b"la la", "--encoding klingon", "unknown encoding"),
        (b"la la", "-o song.doc", "must end in"),
        (b"la la", "-o nowhere/song.mid", "does not exist"),
        (b"la la", "-o new.mid", "twice"),
        (b"la la", "-o song.wav --band brass", "brass"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_is_one_line_and_touches_no_file(data, options, cause, capsys):
    Path("words.txt").write_bytes(data)
    Path("old.json").write_text("precious")
    assert run(f"compose words.txt -o old.json -o new.mid --force {options}") == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert re.search(cause, message)
    assert sorted(path.name for path in Path().iterdir()) == ["old.json", "words.txt"]
    assert Path("old.json").read_text() == "precious"


def test_a_file_is_replaced_only_by_force(capsys):
    Path("song.json").write_text("precious")
    assert run("compose words.txt -o song.json") == 2
    assert "--force" in capsys.readouterr().err
    assert Path("song.json").read_text() == "precious"
    assert run("compose words.txt -o song.json --force") == 0
    assert cantilena.load("song.json").lines[-1].text == "Carry me home"


def test_markup_in_words_and_title_stays_text():
    Path("words.txt").write_text("you & me <script>alert(1)</script> forever")
    title = "</title><script>alert(2)</script> & co"
    names = ["song.html", "song.svg", "song.musicxml"]
    assert main(["compose", "words.txt", "--title", title, *(f"-o{name}" for name in names)]) == 0
    assert "<script>alert" not in Path("song.html").read_text(encoding="utf-8")
    for name in names[1:]:
        assert not etree.parse(name).xpath("//*[local-name() = 'script']")
    assert cantilena.load("song.musicxml").title == title


def test_a_folder_is_composed_whole_despite_one_bad_lyric(capsys):
    Path("empty.txt").write_text("")
    Path("zebra.txt").write_text("one more song")
    assert run("compose . --seed 1 -o {}.json") == 2
    assert "empty.txt" in capsys.readouterr().err
    assert cantilena.load("words.json") == cantilena.compose(VERSE, seed=1)
    assert cantilena.load("zebra.json").lyrics == "one more song"


def test_revise_and_convert_work_from_a_saved_song():
    assert run("compose words.txt --seed 1 --key C -o song.json") == 0
    assert run("revise song.json --lines 2 --seed 2 -o revised.json") == 0
    assert run("convert revised.json --key D -o higher.json") == 0
    song, revised, higher = map(cantilena.load, ["song.json", "revised.json", "higher.json"])
    assert [a == b for a, b in zip(song.lines, revised.lines, strict=True)] == [True, False, True]
    assert [note.pitch - 2 for note in higher.notes] == [note.pitch for note in revised.notes]
