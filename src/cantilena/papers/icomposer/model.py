"""A trained iComposer, its baselines, and decoding with either."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from cantilena.errors import CantilenaError
from cantilena.papers.icomposer.tokens import FIRST, START, TASKS, Task, Vocabulary, parts
from cantilena.runtime import WEIGHTS, open_network

MODELS = ("icomposer", "icomposer-baseline")
FORMAT = 1
SETTINGS = "icomposer.json"
BASELINE_PITCHES = range(60, 81)
BASELINE_WORDS = 1000
_LINES_AT_ONCE = 256


def owns(folder: str | Path) -> bool:
    """Whether a folder was written by `cantilena train icomposer`."""
    return Path(folder, SETTINGS).is_file()


def network_file(task: Task, epoch: int | None = None) -> str:
    return f"{task}.onnx" if epoch is None else f"{task}-epoch-{epoch}.onnx"


@dataclass(frozen=True)
class Model:
    folder: Path
    vocabulary: Vocabulary
    counts: dict[str, list[int]]
    """For each task, how often each token was the answer in training."""
    epochs: tuple[int, ...]
    """The epochs at which a copy of the words network was kept."""
    baseline: bool = False
    epoch: int | None = None
    """Which of those copies writes words, if not the chosen network."""

    @classmethod
    def load(cls, model: str | Path) -> "Model":
        """One of `MODELS`, or a folder."""
        folder = WEIGHTS / "icomposer" if model in MODELS else Path(model)
        try:
            saved = json.loads((folder / SETTINGS).read_bytes())
            if saved["format"] > FORMAT:
                raise CantilenaError(f"{model}: a later release trained it; upgrade Cantilena")
            vocabulary = Vocabulary(saved["characters"], tuple(map(tuple, saved["groups"])))
            return cls(
                folder, vocabulary, saved["counts"], tuple(saved["epochs"]), model == MODELS[1]
            )
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise CantilenaError(
                f"{model}: not an iComposer model; name a folder from `cantilena train icomposer`"
            ) from error

    def settings(self) -> bytes:
        saved = {
            "format": FORMAT,
            "characters": self.vocabulary.characters,
            "groups": self.vocabulary.groups,
            "counts": self.counts,
            "epochs": self.epochs,
        }
        return json.dumps(saved, ensure_ascii=False).encode()

    def translate(
        self,
        task: Task,
        lines: Sequence[list[int]],
        random: np.random.Generator,
        temperature: float,
    ) -> list[list[int]]:
        """One token for each token of each line. Temperature 0 takes the likeliest."""
        pieces = [(number, part) for number, line in enumerate(lines) for part in parts(line)]
        written: dict[int, list[int]] = {}
        for rows in batches([part for _, part in pieces]):
            source = np.array([pieces[row][1] for row in rows])
            output = np.full((len(rows), 1), START)
            for _ in range(source.shape[1]):
                scores = self.scores(task, source, output)[:, FIRST:]
                noise = random.gumbel(size=scores.shape) * (1 if self.baseline else temperature)
                output = np.column_stack([output, FIRST + (scores + noise).argmax(axis=1)])
            written.update(zip(rows, output[:, 1:].tolist(), strict=True))
        result: list[list[int]] = [[] for _ in lines]
        for row, (number, _) in enumerate(pieces):
            result[number] += written[row]
        return result

    def scores(self, task: Task, source: np.ndarray, output: np.ndarray) -> np.ndarray:
        """Logits for the token that follows each row of `output`."""
        if self.baseline:
            with np.errstate(divide="ignore"):
                return np.tile(np.log(self._baseline_odds(task)), (len(source), 1))
        network = open_network(self.folder / network_file(task, self.epoch))
        feed = {"source": source.astype(np.int64), "output": output.astype(np.int64)}
        return network.run(None, feed)[0]

    def _baseline_odds(self, task: Task) -> np.ndarray:
        """Even odds for the paper's two. It has none for durations: ours follows their counts."""
        if task == "duration":
            return np.array(self.counts[task], float)
        odds = np.zeros(self.vocabulary.size(TASKS[task][1]))
        if task == "words":
            odds[FIRST : FIRST + BASELINE_WORDS] = 1
        else:
            odds[FIRST:] = [
                len(g) == 1 and g[0] in BASELINE_PITCHES for g in self.vocabulary.groups
            ]
        return odds


def batches(lines: Sequence[list[int]]) -> Iterator[list[int]]:
    """The lines' indices, in batches of one length, so that nothing needs padding."""
    by_length = defaultdict(list)
    for index, line in enumerate(lines):
        by_length[len(line)].append(index)
    for rows in by_length.values():
        for start in range(0, len(rows), _LINES_AT_ONCE):
            yield rows[start : start + _LINES_AT_ONCE]
