"""What members and admins can say to the bot, written once for every platform."""
