"""Training the network that places a melody's notes in the bar."""
