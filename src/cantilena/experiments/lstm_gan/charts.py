"""The paper's charts, drawn from the results."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from cantilena.experiments.lstm_gan.results import HUMAN, entries
from cantilena.experiments.lstm_gan.scores import Figures
from cantilena.measures.paper import STATISTICS
from cantilena.measures.paper_shuffles import DISTANCES, RHYTHM, SHUFFLES

COLOURS = {
    "human": "#555555",
    "published": "#b4570b",
    "faithful": "#1f63b0",
    "improved": "#0b7a56",
    "yours": "#9440a8",
}
_HUMAN_FILL = "#d4d4d4"
_SUNG_PITCHES = (36, 100)
_WIDTH = 11
_LINES = ("-", "--", ":", "-.")


def grid(rows: int, columns: int, row_height: float, **options: Any) -> tuple[Figure, np.ndarray]:
    figure = Figure((_WIDTH, 0.5 + rows * row_height), layout="constrained")
    panels = figure.subplots(rows, columns, squeeze=False, **options)
    for panel in panels.flat:
        panel.spines[["top", "right"]].set_visible(False)
        panel.tick_params(labelsize=8)
    return figure, panels


def distributions(results: Figures) -> Figure:
    """A row for each model: pitches, durations, rests and moves, over the human ones in grey."""

    def shares(figures: Figures) -> dict[str, Mapping[Any, float]]:
        return {**figures["distributions"], "pitch transition": figures["transitions"]}

    models, human = _measured(results), shares(results["human"][HUMAN])
    figure, panels = grid(len(models), 4, 1.15, sharex="col")
    for row, (group, name, figures) in zip(panels, models, strict=True):
        _name_row(row[0], group, name)
        for panel, (attribute, found) in zip(row, shares(figures).items(), strict=True):
            places = list(found) if attribute in RHYTHM else list(map(int, found))
            panel.bar(places, list(human[attribute].values()), 0.9, color=_HUMAN_FILL)
            marks = "-" if attribute == "pitch" else "."
            panel.plot(places, list(found.values()), marks, color=COLOURS[group])
    for panel, attribute in zip(panels[0], human, strict=True):
        panel.set_title(attribute.capitalize(), fontsize=10)
    panels[0, 0].set_xlim(_SUNG_PITCHES)
    panels[-1, 1].tick_params(axis="x", labelrotation=90)
    return figure


def by_epoch(results: Figures) -> Figure | None:
    """Validation MMD and the seven statistics through training. A dot marks the kept epoch."""
    models = list(entries(results, "history"))
    if not models:
        return None
    figure, panels = grid(2, 4, 2.5)
    dashes = {group: cycle(_LINES) for group in COLOURS}
    for group, name, figures in models:
        history, style = figures["history"], {"color": COLOURS[group], "ls": next(dashes[group])}
        for panel, (row, values) in zip(panels.flat, history["figures"].items(), strict=True):
            shown = np.maximum(values, 1e-4) if row == "mmd" else values
            kept = {"marker": "o", "markevery": [history["best_epoch"] - 1]}
            panel.plot(range(1, len(values) + 1), shown, label=f"{name} ({group})", **style, **kept)
    panels[0, 0].set(yscale="log")
    panels[0, 0].set_title("MMD² sum", fontsize=10)
    for panel, row in zip(panels.flat[1:], STATISTICS, strict=True):
        panel.axhline(results["human"][HUMAN]["statistics"][row], color=COLOURS["human"], lw=1)
        panel.set_title(row.capitalize(), fontsize=10)
    for panel in panels.flat:
        panel.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    handles, labels = panels[0, 0].get_legend_handles_labels()
    figure.legend(
        handles, labels, loc="outside lower center", ncols=3, frameon=False, handlelength=4
    )
    return figure


def with_and_without_lyrics(results: Figures) -> Figure | None:
    models = [model for model in entries(results, "kind") if model[2]["kind"] == "lstm-gan"]
    compared = {group for group, _, figures in models if not figures["conditioned"]}
    models = [model for model in models if model[0] in compared]
    if not models:
        return None
    figure, ((panel,),) = grid(1, 1, 2.6)
    human = results["human"][HUMAN]["distributions"]["pitch"]
    panel.bar(list(map(int, human)), list(human.values()), 0.9, color=_HUMAN_FILL, label=HUMAN)
    for group, name, figures in models:
        style = {"color": COLOURS[group], "ls": "-" if figures["conditioned"] else "--"}
        _density(panel, figures["distributions"]["pitch"], label=f"{name} ({group})", **style)
    panel.set_xlabel("MIDI pitch")
    panel.legend(frameon=False)
    return figure


def two_lyrics(results: Figures) -> Figure | None:
    models = list(entries(results, "two lyrics"))
    if not models:
        return None
    figure, panels = grid(-(-len(models) // 3), 3, 2)
    for panel, (group, name, figures) in zip(panels.flat, models, strict=False):
        test = figures["two lyrics"]
        for row, density, dashes in zip(test["rows"], test["densities"], _LINES, strict=False):
            _density(panel, density, color=COLOURS[group], ls=dashes, label=f"row {row}")
        panel.set_title(f"{name} ({group})", fontsize=10, parse_math=False)
        panel.legend(frameon=False, fontsize=8)
    for panel in panels.flat[len(models) :]:
        panel.remove()
    return figure


def shuffles(results: Figures) -> Figure:
    """Box plots of the shuffled distances, with the unshuffled one as a line."""
    models = _measured(results)
    tests = [(attribute, distance) for distance in DISTANCES for attribute in RHYTHM]
    figure, panels = grid(len(models), len(tests), 1.15)
    for row, (group, name, figures) in zip(panels, models, strict=True):
        _name_row(row[0], group, name)
        for panel, (attribute, distance) in zip(row, tests, strict=True):
            test = figures["shuffles"][attribute][distance]
            parts = ("whislo", "q1", "med", "q3", "whishi")
            boxes = [
                {"label": kind, **dict(zip(parts, test[kind]["quantiles"], strict=True))}
                for kind in SHUFFLES
            ]
            panel.bxp(boxes, widths=0.5, showfliers=False, medianprops={"color": "black"})
            panel.axhline(test["unshuffled"], color=COLOURS[group], lw=2)
    for panel, (attribute, distance) in zip(panels[0], tests, strict=True):
        panel.set_title(f"{attribute.capitalize()}\n{distance}", fontsize=10)
    return figure


def _measured(results: Figures) -> list[tuple[str, str, Figures]]:
    """The models whose melodies were at hand, unlike those of the printed figures."""
    return [entry for entry in entries(results, "mmd") if entry[0] != "human"]


def _density(panel: Axes, shares: Mapping[str, float], **style: Any) -> None:
    panel.plot(list(map(int, shares)), list(shares.values()), **style)
    panel.set_xlim(_SUNG_PITCHES)


def _name_row(panel: Axes, group: str, name: str) -> None:
    label = "\n".join([*name.split(", "), f"({group})"])
    panel.set_ylabel(
        label, color=COLOURS[group], rotation=0, ha="right", va="center", size=9, parse_math=False
    )
