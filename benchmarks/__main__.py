"""Every benchmark, each in a process of its own: `python benchmarks [DATA]`.

DATA is the folder of research data that `cantilena corpus fetch` fills.
"""

import subprocess
import sys
from pathlib import Path

failed = []
for script in sorted(Path(__file__).parent.glob("[a-z]*.py")):
    if '__name__ == "__main__"' in script.read_text(encoding="utf-8"):
        print(f"\n## {script.stem}", flush=True)
        if subprocess.run([sys.executable, script, *sys.argv[1:]]).returncode:
            failed.append(script.stem)
sys.exit(f"failed: {', '.join(failed)}" if failed else 0)
