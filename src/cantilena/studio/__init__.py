"""The web pages: the studio with its library and JSON API, and the blind listening test."""
