"""ABC notation, as in the 2.1 standard."""
