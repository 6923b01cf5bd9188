"""Numbered changes to the schema, run at start."""
