import subprocess
import sys

import mido
import pytest
from tunes import tune

import cantilena
from cantilena.cli import main


def test_a_midi_tune_gets_words_without_torch(tmp_path):
    script = (
        "import sys; sys.modules['torch'] = None; from cantilena.cli import main; sys.exit(main())"
    )
    cantilena.save(tune(6, 6), tmp_path / "tune.mid")
    (tmp_path / "draft.txt").write_text("Carry _ _ _ _\n", encoding="utf-16")
    command = "lyrics tune.mid --about rain --rhyme AA --draft draft.txt --seed 1 -o song.mid"
    subprocess.run([sys.executable, "-c", script, *command.split()], check=True, cwd=tmp_path)
    song = cantilena.load(tmp_path / "song.mid")
    assert song.notes == tune(6, 6).notes
    assert song.lyrics.startswith("Carry ") and "rain" in song.lyrics.lower()


@pytest.mark.parametrize(("notes", "cause"), [(0, "no notes"), (16, "drums")])
def test_a_file_with_no_tune_says_why(tmp_path, capsys, notes, cause):
    hit = [mido.Message(kind, channel=9, note=38, time=240) for kind in ("note_on", "note_off")]
    mido.MidiFile(tracks=[mido.MidiTrack(hit * notes)]).save(tmp_path / "beat.mid")
    assert main(["lyrics", str(tmp_path / "beat.mid"), "-o", str(tmp_path / "song.mid")]) == 2
    error = capsys.readouterr().err
    assert "beat.mid" in error and cause in error
    assert not (tmp_path / "song.mid").exists()
