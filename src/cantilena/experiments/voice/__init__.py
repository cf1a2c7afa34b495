"""The singing, measured on lines that nobody has sung."""
