"""Training the lyricist's small network, for one language at a time."""
