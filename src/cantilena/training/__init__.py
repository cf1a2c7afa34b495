"""PyTorch networks, one trainer, and export to ONNX."""
