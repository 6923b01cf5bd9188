"""Where messages rest: SQL, the Redis buffer, and their encryption."""
