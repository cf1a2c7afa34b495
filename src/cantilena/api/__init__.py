"""The public verbs."""

from cantilena.api.storage import load, save

__all__ = ["load", "save"]
