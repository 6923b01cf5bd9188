"""`yoyak convert`."""

from bot.cli.exported import ChatOption, FilesArgument, TimezoneOption, read_files, report_left_out
from bot.cli.printing import print_json_lines


def convert(files: FilesArgument = None, chat: ChatOption = None, timezone: TimezoneOption = None) -> None:
    """Print an exported chat as message lines (JSON Lines)."""
    from bot.exports import choose_chat
    from bot.periods import read_zone
    from bot.settings import load_settings

    chats = read_files(files, read_zone(timezone, load_settings().timezone))
    if chat is not None:
        chats = [choose_chat(chats, chat)]
    report_left_out(chats)
    print_json_lines(message.to_json() for found in chats for message in found.messages)
