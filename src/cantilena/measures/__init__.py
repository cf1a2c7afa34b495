"""Pure functions from songs to figures."""
