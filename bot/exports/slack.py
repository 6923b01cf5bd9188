"""A Slack workspace export: a folder for each channel, with a file for each day."""

import html
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import PurePosixPath
from typing import Any
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field

from bot.exports.chat import Chat
from bot.exports.files import File
from bot.exports.json_fields import Text, entries, load_json
from bot.exports.text import clean
from bot.slack_markup import to_text
from summarizer.message import Message

_DAY_FILE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}\.json")
_DAY_START = re.compile(r'\s*+\[\s*+(?:\]|\{.*?"ts")', re.DOTALL)
_CHANNEL_LISTS = ("channels.json", "groups.json", "mpims.json", "dms.json")
_USER_LISTS = ("org_users.json", "users.json")
_OLD_UPLOAD = re.compile(
    r"<@[^<>]+> (?:uploaded|shared) a file: <[^<>]+>(?: and commented: (?P<comment>.*))?", re.DOTALL
)
_SPEECH = {None, "thread_broadcast", "reply_broadcast", "me_message", "file_share", "file_comment"}


class _Profile(BaseModel):
    display_name: Text | None = None
    real_name: Text | None = None
    name: Text | None = None


class _User(_Profile):
    id: Text
    profile: _Profile | None = None
    is_bot: bool | None = None


class _Channel(BaseModel):
    id: Text
    name: Text | None = None
    members: list[Text] | None = None


class _Comment(BaseModel):
    user: Text | None = None
    comment: Text | None = None


class _Upload(BaseModel):
    initial_comment: _Comment | None = None


class _Entry(BaseModel):
    ts: str = Field(pattern=r"^[0-9]{1,10}(\.[0-9]{1,9})?$")
    subtype: str | None = None
    user: Text | None = None
    user_profile: _Profile | None = None
    bot_id: Text | None = None
    text: Text | None = None
    blocks: Any = None
    thread_ts: Text | None = None
    file: _Upload | None = None
    comment: _Comment | None = None


def is_slack_day(document: object) -> bool:
    return isinstance(document, list) and any(
        isinstance(item, dict) and "ts" in item for item in document[:9]
    )


def take_workspaces(files: Sequence[File], timezone: ZoneInfo) -> tuple[list[Chat], list[File]]:
    """The channels of the Slack exports among these files, and the files that are no part of one."""
    days: dict[PurePosixPath, dict[str, list[File]]] = {}
    for file in files:
        # Anyone can name a file for a date, so one that is given by itself is looked into.
        if _DAY_FILE.fullmatch(file.path.name) and (file.packed or _DAY_START.match(file.text())):
            days.setdefault(file.path.parent.parent, {}).setdefault(file.path.parent.name, []).append(file)
    beside: dict[PurePosixPath, dict[str, File]] = {root: {} for root in days}
    for file in files:
        is_list = file.path.name in _CHANNEL_LISTS + _USER_LISTS or (
            file.packed and file.path.suffix == ".json"
        )
        if is_list and file.path.parent in beside:
            beside[file.path.parent][file.path.name] = file
    chats = []
    for root, folders in days.items():
        workspace = _Workspace(timezone)
        workspace.learn(beside[root])
        chats += [workspace.read(folder or "Slack", _entries_in(group)) for folder, group in folders.items()]
    taken = {file.path for folders in days.values() for group in folders.values() for file in group}
    taken |= {file.path for lists in beside.values() for file in lists.values()}
    return chats, [file for file in files if file.path not in taken]


def read_slack_day(document: object, file: str, timezone: ZoneInfo) -> Chat:
    return _Workspace(timezone).read("", entries(_Entry, document, file))


def _entries_in(files: Iterable[File]) -> list[_Entry]:
    return [entry for file in files for entry in entries(_Entry, _load(file), file.label)]


def _load(file: File) -> object:
    return load_json(file.text(), file.label)


def _name(*profiles: _Profile | None) -> str | None:
    known = [profile for profile in profiles if profile]
    names = [getattr(profile, key) for key in ("display_name", "real_name", "name") for profile in known]
    return next(filter(None, names), None)


class _Workspace:
    def __init__(self, timezone: ZoneInfo) -> None:
        self.timezone = timezone
        self.names: dict[str, str] = {}
        self.bots = {"USLACKBOT"}
        self.channels: dict[str, _Channel] = {}

    def learn(self, lists: dict[str, File]) -> None:
        for file in (lists[name] for name in _USER_LISTS if name in lists):
            for user in entries(_User, _load(file), file.label):
                self.names[user.id] = _name(user.profile, user) or user.id
                if user.is_bot:
                    self.bots.add(user.id)
        for file in (lists[name] for name in _CHANNEL_LISTS if name in lists):
            for channel in entries(_Channel, _load(file), file.label):
                # A direct conversation has no name, and its folder is named for its id.
                self.channels[channel.name or channel.id] = channel
                members = (self.names.get(member, member) for member in channel.members or ())
                self.names[channel.id] = channel.name or ", ".join(members) or channel.id

    def read(self, folder: str, found: list[_Entry]) -> Chat:
        channel = self.channels.get(folder)
        name = self.names[channel.id] if channel else folder
        for entry in found:
            if entry.user and entry.user not in self.names and (known := _name(entry.user_profile)):
                self.names[entry.user] = known
        by_id = {entry.ts: entry for entry in sorted(found, key=lambda entry: float(entry.ts))}
        messages = [message for entry in by_id.values() if (message := self._message(entry, name or None))]
        return Chat(name, messages, "slack", channel.id if channel else None, len(by_id) - len(messages))

    def _message(self, entry: _Entry, chat: str | None) -> Message | None:
        user, raw = _authored(entry)
        if entry.subtype not in _SPEECH or entry.bot_id or user in self.bots:
            return None
        text = to_text(raw or "", self.names).strip()
        if not text:
            return None
        time = datetime.fromtimestamp(int(float(entry.ts)), self.timezone)
        speaker = self.names.get(user or "") or user or "Unknown"
        return Message(entry.ts, time, speaker, text, thread=entry.thread_ts, chat=chat, speaker_id=user)


def _authored(entry: _Entry) -> tuple[str | None, str | None]:
    """Until 2018, Slack itself wrote the text of an upload ("… uploaded a file: …") around the comment."""
    comment = entry.comment or (entry.file.initial_comment if entry.file else None)
    if entry.subtype in ("file_share", "file_comment") and comment:
        return comment.user or entry.user, comment.comment
    if entry.subtype == "file_share" and (old := _OLD_UPLOAD.match(entry.text or "")):
        return entry.user, old["comment"]
    return entry.user, entry.text or clean(_markup(entry.blocks))


def _markup(block: object) -> str:
    """Blocks repeat the text, so they are read only where that is missing."""
    match block:
        case list():
            return "".join(map(_markup, block))
        case {"type": "rich_text" | "rich_text_list", "elements": list(lines)}:
            return "\n".join(map(_markup, lines))
        case {"elements": elements}:
            return _markup(elements)
        case {"type": "text", "text": str(text)}:
            return html.escape(text, quote=False)
        case {"type": "link", "url": str(url), "text": str(label)}:
            return f"<{url}|{html.escape(label, quote=False)}>"
        case {"type": "link", "url": str(url)}:
            return f"<{url}>"
        case {"type": "emoji", "name": str(name)}:
            return f":{name}:"
        case {"user_id": str(id)} | {"usergroup_id": str(id)} | {"range": str(id)}:
            return f"<@{id}>"
        case {"channel_id": str(id)}:
            return f"<#{id}>"
    return ""
