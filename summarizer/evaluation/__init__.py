"""Scores summaries against references."""
