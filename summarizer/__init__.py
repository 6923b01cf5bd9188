"""Messages in, a digest out. Synchronous; knows no chat platform and no database."""
