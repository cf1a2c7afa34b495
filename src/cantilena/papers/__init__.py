"""The published models, behind the same calls as our own."""
