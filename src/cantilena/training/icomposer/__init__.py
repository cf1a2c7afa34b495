"""Training iComposer's three networks."""
