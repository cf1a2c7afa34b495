"""The bar finder: beats and bar lines for a melody that is known only in seconds."""

from cantilena.song import Meter, MeterChange

FOUR_FOUR = (MeterChange(0, Meter()),)
