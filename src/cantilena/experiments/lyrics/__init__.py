"""Words written for held-out melodies, measured beside the human words for them."""
