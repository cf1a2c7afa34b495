"""Standard MIDI and karaoke files."""
