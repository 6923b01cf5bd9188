"""What one message says: its language, its plain spelling and its words."""
