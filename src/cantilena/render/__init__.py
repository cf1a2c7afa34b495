"""A song as a score, a voice and a band."""
