"""The baseline for a whole process: the paper's generator in a plain PyTorch script.

    python plain_lstm_gan.py LYRICS OUT.mid

It does the least that such a script can. Its weights are random, which takes no time to load.
"""

import re
import sys
from pathlib import Path

import mido
import torch

syllables = re.findall(r"[^aeiouy\s]*[aeiouy]+", Path(sys.argv[1]).read_text().lower())
numbers = {syllable: number for number, syllable in enumerate(dict.fromkeys(syllables))}
with torch.inference_mode():
    words = torch.nn.Embedding(len(numbers), 20)(torch.tensor([numbers[s] for s in syllables]))
    dense = torch.nn.Linear(50, 400)(torch.cat([torch.rand(len(words), 30), words], 1)).relu()
    notes = torch.nn.Linear(400, 3)(torch.nn.LSTM(400, 400, 2)(dense)[0]).sigmoid()
track = mido.MidiTrack()
for pitch, duration, rest in (notes * torch.tensor([127, 960, 480])).long().tolist():
    track.append(mido.Message("note_on", note=pitch, time=rest))
    track.append(mido.Message("note_off", note=pitch, time=duration))
mido.MidiFile(tracks=[track]).save(sys.argv[2])
