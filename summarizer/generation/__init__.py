"""Serving sequence-to-sequence checkpoints: fetch, convert, format, batch and decode."""
