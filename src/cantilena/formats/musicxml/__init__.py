"""MusicXML and its zipped form, `.mxl`."""
