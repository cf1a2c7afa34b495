"""Running one of our servers as a user does."""

import re
import subprocess
import sys
from contextlib import contextmanager

LYRIC = """[Verse]
I record the morning rain
Falling on an empty street

[Chorus]
Carry me over the water
Bring me home again

[Chorus]
"""


@contextmanager
def served(*arguments):
    """The address and process of `cantilena ARGUMENTS`, on a free port."""
    command = [sys.executable, "-m", "cantilena", *map(str, arguments)]
    command += [] if "--port" in command else ["--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://[^/]+", process.stdout.readline())[0], process
        finally:
            process.terminate()
