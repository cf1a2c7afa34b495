import shutil
import tarfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from playwright.sync_api import expect, sync_playwright

SHARED = Path(__file__).parents[2] / "shared" / "data"

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=25,
    deadline=None,
    database=None,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared():
    """The folder of research data beside the checkout. Tests that need it skip without it."""
    if not SHARED.is_dir():
        pytest.skip("the research data is not beside this checkout")
    return SHARED


@pytest.fixture(scope="session")
def inputs(shared, tmp_path_factory):
    """Files as users bring them."""
    folder = tmp_path_factory.mktemp("data")
    with tarfile.open(shared / "inputs.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder / "inputs"


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("there is no chromium on PATH")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
