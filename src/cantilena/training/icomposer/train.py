"""From a corpus to a folder with iComposer's three networks, vocabulary and card."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from cantilena.errors import CantilenaError
from cantilena.files import write_bytes
from cantilena.papers.icomposer.model import SETTINGS, Model, network_file
from cantilena.papers.icomposer.scoring import Pair, compared, pairs_of
from cantilena.papers.icomposer.tokens import START, TASKS, Task, Vocabulary
from cantilena.training.card import write_card
from cantilena.training.export import export
from cantilena.training.icomposer.network import Lesson, Translator
from cantilena.training.icomposer.songs import songs_in
from cantilena.training.trainer import Batches, Run, TrainingOptions, fit

KEPT_EPOCHS = (1, 10, 50, 100)
"""The paper looks at its lyrics after the last three."""


@dataclass(frozen=True)
class Preset:
    batch: int
    rate: float
    epochs: dict[Task, int]
    monitor: str | None
    """None keeps the last epoch, as the paper does."""


PRESETS = {
    "paper": Preset(4, 0.001, {"pitch": 100, "duration": 100, "words": 100}, None),
    "default": Preset(64, 0.004, {"pitch": 15, "duration": 10, "words": 100}, "valid_loss"),
}


def train(corpus: Path, folder: Path, preset: Preset, options: TrainingOptions) -> None:
    if options.devices * options.nodes > 1:
        raise CantilenaError("iComposer's small networks train on one device; leave out --devices")
    songs, held_out = songs_in(corpus, "train"), songs_in(corpus, "valid")
    vocabulary = Vocabulary.of([line for song in songs["words"] for line in song.lines])
    counts, valid, runs, lessons = {}, {}, {}, {}
    for task, kinds in TASKS.items():
        pairs = pairs_of(songs[task], task, vocabulary)
        valid[task] = sorted(pairs_of(held_out[task], task, vocabulary), key=lambda p: len(p[0]))
        sources, outputs = map(vocabulary.size, kinds)
        answers = [token for _, output in pairs for token in output]
        counts[str(task)] = np.bincount(answers, minlength=outputs).tolist()
        torch.manual_seed(options.seed)
        kept = KEPT_EPOCHS if task == "words" else ()
        lessons[task] = Lesson(sources, outputs, preset.rate, kept)
        runs[task] = fit(
            f"icomposer-{task}",
            lessons[task],
            Batches(pairs, preset.batch, _padded, [len(source) for source, _ in pairs]),
            options,
            epochs=preset.epochs[task],
            valid=Batches(valid[task], 64, _padded),
            monitor=preset.monitor,
        )
    for task, lesson in lessons.items():
        _export(lesson.network, folder / network_file(task), valid[task])
        for epoch, weights in lesson.copies.items():
            lesson.network.load_state_dict(weights)
            _export(lesson.network, folder / network_file(task, epoch), valid[task])
    model = Model(folder, vocabulary, counts, tuple(lessons["words"].copies))
    write_bytes(folder / SETTINGS, model.settings())
    _write_card(model, len(songs["words"]), valid, runs)


def _padded(pairs: Sequence[Pair]) -> tuple[torch.Tensor, torch.Tensor]:
    """A source is padded in front, so that the encoder's last step is always its last token."""
    longest = max(len(source) for source, _ in pairs)
    sources = [[START] * (longest - len(source)) + source for source, _ in pairs]
    outputs = [[START, *output] + [START] * (longest - len(output)) for _, output in pairs]
    return torch.tensor(sources), torch.tensor(outputs)


def _export(network: Translator, path: Path, pairs: list[Pair]) -> None:
    source, output = _padded(pairs[len(pairs) // 2 :][:64])
    inputs = {"source": source, "output": output[:, : 1 + source.shape[1] // 2]}
    axes = {"source": {0: "line", 1: "read"}, "output": {0: "line", 1: "written"}}
    export(network, path, inputs, ["logits"], {**axes, "logits": {0: "line"}}, tolerance=0.1)


def _write_card(
    model: Model, songs: int, valid: dict[Task, list[Pair]], runs: dict[Task, Run]
) -> None:
    figures: dict[str, float | str] = {}
    for task, run in runs.items():
        scores, _ = compared(model, task, valid[task])
        ours, baseline = scores["icomposer"], scores["baseline"]
        figures[f"{task}: validation loss (baseline)"] = f"{ours.loss:.2f} ({baseline.loss:.2f})"
        figures[f"{task}: accuracy (baseline)"] = f"{ours.accuracy:.1%} ({baseline.accuracy:.1%})"
        figures[f"{task}: training"] = (
            f"epoch {run.best_epoch} of {run.epochs}; {run.cpu_seconds / 60:.1f} processor minutes"
            f" on {run.hardware}"
        )
    write_card(
        model.folder,
        "icomposer",
        summary="The three sequence-to-sequence LSTMs of iComposer (Lee, Fang and Ma, NAACL 2019):"
        " characters to pitches, characters to durations, and pitches to characters.",
        data=f"{songs} Chinese pop songs from the `dataset` folder of hhpslily/iComposer, aligned"
        " by its authors' musicians; no licence is stated. Split by song cluster. A line that a"
        " song repeats counts once.",
        figures=figures,
        limits="In the published files nearly every line repeats the durations of its song's first"
        " line, so the duration network cannot learn how words shape rhythm. Lines are translated"
        " one by one, with no rests, form, tones or rhyme.",
    )
