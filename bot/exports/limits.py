"""Limits well above real use. Past them, a file is refused before the work begins."""

MEGABYTE = 1024 * 1024

MAX_BYTES = 512 * MEGABYTE
"""Of one text file, and of all the text files in a zip once unpacked. Media does not count."""
MAX_UPLOAD_BYTES = 128 * MEGABYTE
"""The same, for what arrives through the page or a bot, whose process has other work to do."""
MAX_FILES = 500_000
"""In a zip or a folder. Slack writes one for each channel and day."""
MAX_LINES = 20_000_000
MAX_CHARACTERS = 100_000
"""Of one line or one message. Slack, which allows the longest, stops at 40,000."""
MAX_NAME = 200
