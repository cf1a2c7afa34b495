"""The papers' tables and pictures, evaluations and listening tests."""
