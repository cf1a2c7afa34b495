"""Importers, de-duplication, bar finding and the Parquet store."""
