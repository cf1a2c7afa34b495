"""The LSTM-GAN paper's tables and pictures, for our models, the authors' and anyone else's."""
