"""The ratings as a picture: each question's means by source, and below them by group."""

import io
from collections.abc import Sequence

from matplotlib.figure import Figure

from cantilena.studio.listening.presets import Design
from cantilena.studio.listening.report import means
from cantilena.studio.listening.store import Rating

_MARKERS = "osD^vP*X"


def chart(ratings: Sequence[Rating], design: Design, suffix: str) -> bytes:
    sources = sorted({rating.source for rating in ratings})
    figure = Figure((4.2 * len(design.questions), 7), layout="constrained")
    rows = figure.subplots(2, len(design.questions), sharey=True, squeeze=False)
    for question, overall, by_group in zip(design.questions, *rows, strict=True):
        found = means(ratings, question.name)
        groups = sorted({r.group for r in ratings if r.question == question.name})
        each = [means((r for r in ratings if r.group == g), question.name) for g in groups]
        for place, source in enumerate(sorted(found)):
            number, mean = sources.index(source), found[source]
            style = {"color": f"C{number}", "fmt": _MARKERS[number % len(_MARKERS)]}
            overall.errorbar(place, mean.value, mean.margin, capsize=4, **style)
            shift = 0.6 * ((place + 0.5) / len(found) - 0.5)
            for x, in_group in enumerate(each):
                if own := in_group.get(source):
                    by_group.errorbar(x + shift, own.value, own.margin, ms=4, lw=0.8, **style)
        overall.set_xticks(
            range(len(found)), sorted(found), rotation=25, ha="right", parse_math=False
        )
        overall.set(xlim=(-0.6, max(len(found), 1) - 0.4), ylim=(0.7, design.scale + 0.3))
        overall.set_title(question.en, fontsize=10)
        by_group.set_xticks(range(len(groups)), map(str, groups))
        by_group.set(xlabel="group", yticks=range(1, design.scale + 1))
    for axes in rows.flat:
        axes.grid(axis="y", alpha=0.3)
        axes.spines[["top", "right"]].set_visible(False)
    figure.supylabel("mean rating, with its 95% interval over listeners", fontsize=10)
    picture = io.BytesIO()
    figure.savefig(picture, format=suffix[1:], dpi=110)
    return picture.getvalue()
