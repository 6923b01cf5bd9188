"""Slack, through slack-bolt."""

from bot.platforms.slack.adapter import Slack
from bot.platforms.slack.installation import check

__all__ = ["Slack", "check"]
