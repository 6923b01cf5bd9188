"""Makes models from files that the user names. It never sees the bot's store: the platforms forbid that."""
