"""A generator with discrete outputs: scores for every pitch, duration and rest."""

import torch
from torch import Tensor, nn
from torch.nn.functional import one_hot, pad

from cantilena.papers.lstm_gan.notes import GRIDS, PITCHES, WINDOW
from cantilena.papers.lstm_gan.samplers import SCORE_SIZE, SCORE_SPLITS
from cantilena.training.lstm_gan.networks import LYRIC_SIZE, remember

SIZES = [len(grid) for grid in GRIDS]
_WIDEST = 24
_INTERVALS = 2 * _WIDEST + 1
_LONGEST_MOTIF = 3
_CUES = _LONGEST_MOTIF + 2


def marked(places: Tensor) -> Tensor:
    """Grid places as three one-hot vectors, joined; -1 marks nothing."""
    parts = [
        places[..., i, None] == torch.arange(n, device=places.device) for i, n in enumerate(SIZES)
    ]
    return torch.cat(parts, -1).float()


class GumbelGenerator(nn.Module):
    """An LSTM that weighs cues from the melody so far.

    A small LSTM cannot copy a motif or infer a key from 11,000 windows. So each candidate's score
    adds up a direct term, its interval, its fit to the pitch classes heard, how far it stretches
    the range, whether it has been used, and whether it followed the last few pitches before.
    """

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        heard = _INTERVALS + 12 + SIZES[1] + SIZES[2] + _LONGEST_MOTIF + 5
        self.dense = nn.Linear(LYRIC_SIZE + heard, width // 2)
        self.lstm = nn.LSTM(width // 2, width, batch_first=True)
        self.dropout = nn.Dropout(dropout)
        self.terms = [SCORE_SIZE, _INTERVALS, 12, 4, 3 * _CUES]
        self.head = nn.Linear(width, 2 * sum(self.terms))
        self.places: Tensor
        self.register_buffer("places", torch.arange(len(PITCHES)), persistent=False)

    def forward(self, lyrics: Tensor, past: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        """Batch x steps x (directly, after a rest) x scores.

        `past` is a row of -1 and then the notes so far. Its last rows go with `lyrics`' steps.
        """
        now = slice(-lyrics.shape[1], None)
        marks, pitch = marked(past), past[..., 0]
        counts = marks.cumsum(1)[:, now]
        used = counts.clamp(max=1)
        followers = _followers(pitch, marks, now)
        earlier = pad(pitch, (1, 0), value=-1)[:, :-1]
        move = ((pitch - earlier) * (earlier >= 0))[:, now].clamp(-_WIDEST, _WIDEST)
        pitch = pitch[:, now, None]
        begun = (pitch >= 0).float()
        sung = used[..., : SIZES[0]]
        top = (sung * self.places).amax(-1, keepdim=True)
        bottom = (SIZES[0] - (sung * (SIZES[0] - self.places)).amax(-1, keepdim=True)) * begun
        heard = [
            lyrics,
            one_hot(move + _WIDEST, _INTERVALS).float(),
            one_hot(pitch[..., 0].clamp(min=0) % 12, 12) * begun,
            marks[:, now, SCORE_SPLITS[0] :],
            *(follower.amax(-1, keepdim=True) for follower in followers),
            (pitch - 45) / 12 * begun,
            (top - pitch) / 6 * begun,
            (pitch - bottom) / 6 * begun,
            sung.sum(-1, keepdim=True) / 4,
            counts[..., SCORE_SPLITS[1] :].sum(-1, keepdim=True) / WINDOW,
        ]
        outputs, state = remember(self.lstm, self.dense(torch.cat(heard, -1)).relu(), state)
        terms = self.head(self.dropout(outputs)).float()
        terms = terms.reshape(terms.shape[0], terms.shape[1], 2, sum(self.terms))
        direct, by_interval, by_class, by_stretch, by_cue = terms.split(self.terms, -1)

        with torch.autocast(lyrics.device.type, enabled=False):
            intervals = (self.places - pitch).clamp(-_WIDEST, _WIDEST) + _WIDEST
            stretch = torch.stack([self.places - top, bottom - self.places], 2).relu()
            leaning = (
                by_interval.gather(-1, intervals[:, :, None].expand(-1, -1, 2, -1))
                + by_stretch @ torch.cat([stretch / 6, stretch.clamp(max=1)], 2)
                + (by_class @ self._classes_heard(sung))[..., self.places % 12]
            )
            cues = torch.stack([used, (1 + counts).log(), *followers], 2).split(SIZES, -1)
            pitches, durations, rests = (
                weights @ cue for weights, cue in zip(by_cue.split(_CUES, -1), cues, strict=True)
            )
            pitches = pitches + leaning * begun[..., None]
        return direct + torch.cat([pitches, durations, rests], -1), state

    def _classes_heard(self, sung: Tensor) -> Tensor:
        """Interval x pitch class: whether the class that far above this one has been sung."""
        twelve = self.places[:12]
        heard = (sung @ (self.places[:, None] % 12 == twelve).float()).clamp(max=1)
        return heard[..., (twelve[:, None] + twelve) % 12]


def _followers(pitch: Tensor, marks: Tensor, now: slice) -> list[Tensor]:
    """For the last one, two and three pitches: the values that have followed them before."""
    order = torch.arange(pitch.shape[1], device=pitch.device)
    same = ((pitch[:, :, None] == pitch[:, None]) & (order[:, None] > order)).float()
    following = pad(marks[:, 1:], (0, 0, 0, 1))
    motif, followers = same, []
    for _ in range(_LONGEST_MOTIF):
        followers.append((motif[:, now] @ following).float().clamp(max=1))
        motif = same * pad(motif, (1, 0, 1, 0))[:, :-1, :-1]
    return followers
