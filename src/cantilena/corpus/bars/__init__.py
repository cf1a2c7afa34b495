"""The bar finder: beats and bar lines for a melody that is known only in seconds."""
