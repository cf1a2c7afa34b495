"""Training the composer: examples from a corpus, the network, and the tables beside it."""
