"""Training the LSTM-GAN paper's models."""
