"""The life of a chat: who is served, what is said on joining, and what becomes of each event."""
