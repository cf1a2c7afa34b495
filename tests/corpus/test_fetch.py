import shutil
import subprocess

import pytest
from corpus.test_importers import POP909

from cantilena.cli import main
from cantilena.corpus.fetch import SOURCES

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="fetching needs git")


@pytest.fixture
def fetch(tmp_path):
    """The command, pointed at a local mirror that has pop909 and nothing else."""
    repository, inside = SOURCES["pop909"]
    root = tmp_path / "mirror" / repository
    song = root / inside / "9001"
    song.mkdir(parents=True)
    for name, text in POP909.items():
        (song / f"{name}.txt").write_text(text)
    (song / "link.txt").symlink_to(tmp_path / "private")
    (root / "unwanted").mkdir()
    (root / "unwanted" / "large").write_text("x")
    git = ["git", "-C", root, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Songs"]):
        subprocess.run([*git, *arguments], check=True, capture_output=True)
    options = ["-o", str(tmp_path / "data"), "--mirror", str(tmp_path / "mirror")]
    return lambda name: main(["corpus", "fetch", name, *options])


def test_a_source_is_fetched_once_and_builds(tmp_path, fetch, capsys):
    data = tmp_path / "data"
    assert fetch("pop909") == fetch("pop909") == 0
    assert "there already" in capsys.readouterr().err
    assert [path.name for path in data.iterdir()] == ["pop909"]
    assert not (data / "pop909" / "9001" / "link.txt").is_symlink()
    assert main(["corpus", "build", str(data), "-o", str(tmp_path / "c"), "--workers", "1"]) == 0
    assert capsys.readouterr().out.startswith("1 songs")


def test_a_failed_download_leaves_nothing_behind(tmp_path, fetch, capsys):
    assert fetch("wikifonia") == 2
    assert "wikifonia: cannot download it" in capsys.readouterr().err
    assert not any((tmp_path / "data").iterdir())
    assert fetch("lakh") == 2
    assert "try wikifonia" in capsys.readouterr().err
