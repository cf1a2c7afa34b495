"""Pretrained language models as scorers. This package needs torch and transformers."""
