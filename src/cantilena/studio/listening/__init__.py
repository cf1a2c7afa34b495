"""Blind listening tests: build one, serve it, and report its ratings."""
