import json
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from typer.testing import CliRunner

from bot.cli.app import app
from tests.support.fake_telegram import BOT
from tests.support.talk import covered, digests, stored
from tests.support.telegram_group import ADMIN, TelegramGroup

SEOUL = ZoneInfo("Asia/Seoul")


@pytest.fixture
def group(telegram, telegram_bot, clock):
    clock.offset = 0  # The command has no clock to hand in.
    telegram_bot.start()
    group = TelegramGroup(telegram, telegram_bot)
    group.command(ADMIN, "digest off")
    return group


def run_import(path, chat, *options):
    result = CliRunner().invoke(app, ["import", str(path), str(chat), *options])
    return result.output if result.exception is None else str(result.exception)


def kakao(path, *rows):
    """Each row is days ago, a name and a text."""
    times = [datetime.now(SEOUL) - timedelta(days=days) for days, _, _ in rows]
    lines = [
        f'{time:%Y-%m-%d %H:%M:%S},"{name}","{text}"'
        for time, (_, name, text) in zip(times, rows, strict=True)
    ]
    path.write_text("Date,User,Message\n" + "\n".join(lines) + "\n", encoding="utf-8")
    return path


def telegram_export(path, group, *messages, **chat):
    entries = [
        {
            "id": message["message_id"],
            "type": "message",
            "date": datetime.fromtimestamp(message["date"], SEOUL).replace(tzinfo=None).isoformat(),
            "date_unixtime": str(message["date"]),
            "from": message["from"]["first_name"],
            "from_id": f"user{message['from']['id']}",
            "text": message["text"],
        }
        for message in messages
    ]
    export = {"name": "Hiking", "type": "private_supergroup", "id": -group.id - 10**12, "messages": entries}
    path.write_text(json.dumps(export | chat))
    return path


def test_it_reports_first_leaves_out_the_expired_and_never_doubles(group, tmp_path):
    file = kakao(
        tmp_path / "a.csv", (40, "Ann", "too old"), (2, "Ann", "yes"), (2, "Ann", "yes"), (1, "Bo", "no")
    )
    assert "Would import 3" in run_import(file, group.id, "--dry-run")
    assert stored(group) == []
    report = run_import(file, group.id)
    assert report.index("1 are older than the retention of 30 days") < report.index("Imported 3")
    assert "Could not match 2 authors" in report
    assert "3 are stored already" in run_import(file, group.id)
    assert stored(group) == ["yes", "yes", "no"]
    group.press(ADMIN, group.command(ADMIN, "forget member Ann"), "Erase")
    run_import(file, group.id)
    assert stored(group) == ["no"]


def test_a_telegram_export_is_matched_by_ids_and_respects_erasure_and_optout(group, tmp_path):
    older = [group.message(who, f"older by {who}", ago=3600) for who in ("Mina", "Joon")]
    live = [group.message("Mina", text) for text in ("kept", "erased")]
    group.telegram.push(*[("message", message) for message in live])
    group.command("Mina", "forget 1")
    group.command("Joon", "optout")
    report = run_import(telegram_export(tmp_path / "result.json", group, *older, *live), "Hiking club")
    assert "1 lack their author's consent" in report and "Could not match" not in report
    assert stored(group) == ["older by Mina", "kept"]
    group.command("Mina", "forget")
    assert stored(group) == []


def test_unmatched_authors_are_left_out_once_anyone_has_opted_out(group, tmp_path):
    group.say("Mina", "hello")
    group.command("Joon", "optout")
    report = run_import(kakao(tmp_path / "a.csv", (2, "Joon", "private"), (1, "Mina", "earlier")), group.id)
    assert "may be a member who opted out" in report
    assert stored(group) == ["earlier", "hello"]


def test_imported_messages_are_summarised_but_bring_no_threshold_post(group, tmp_path):
    group.command(ADMIN, "threshold 10")
    run_import(kakao(tmp_path / "a.csv", *[(0.1, "Ann", f"trail report {n}") for n in range(20)]), group.id)
    group.wait(10)
    assert not digests(group)
    post = group.command("Mina", "summary")
    assert covered(post) == 20 and not post.links


def test_an_unknown_or_undecided_chat_is_refused(group, tmp_path, monkeypatch):
    file = kakao(tmp_path / "a.csv", (1, "Ann", "hello"))
    assert "serves no chat" in run_import(file, "Hking club")
    monkeypatch.delenv("YOYAK_TELEGRAM_CONSENT")
    assert "/consent" in run_import(file, group.id)
    assert stored(group) == []


def test_commands_and_the_bots_own_posts_are_not_talk(group, tmp_path):
    typed = ["/summary 3h", "/요약", "/roll@dice_bot", "/etc/hosts is empty", "/tmp is full"]
    messages = [group.message("Mina", text, ago=3600) for text in typed]
    messages.append(group.message("yoyak", "Joon: “since erased”", ago=3600, **{"from": BOT}))
    report = run_import(telegram_export(tmp_path / "result.json", group, *messages), group.id)
    assert "4 are commands, or the bot's own posts" in report
    assert stored(group) == ["/etc/hosts is empty", "/tmp is full"]


def test_a_members_forget_also_covers_what_is_imported_later(group, tmp_path):
    older = [group.message(who, f"older by {who}", ago=3600) for who in ("Mina", "Joon")]
    group.command("Mina", "forget")
    report = run_import(telegram_export(tmp_path / "result.json", group, *older), group.id)
    assert "1 were erased" in report and "Imported 1" in report
    assert stored(group) == ["older by Joon"]


def test_what_was_erased_before_a_move_stays_erased(group, telegram, tmp_path):
    basic = TelegramGroup(telegram, group.bot, -55, type="group")
    grown = TelegramGroup(telegram, group.bot, -1005555555555)
    said = [basic.message("Mina", "kept", ago=60), basic.message("Mina", "erased", ago=30)]
    telegram.push(*[("message", message) for message in said])
    basic.command("Mina", "forget 1")
    basic.say(ADMIN, None, migrate_to_chat_id=grown.id)
    basic.settle()
    exported = [message | {"message_id": message["message_id"] - 10**9} for message in said]
    run_import(telegram_export(tmp_path / "result.json", grown, *exported), grown.id)
    assert stored(grown) == ["kept"]


def test_a_basic_groups_export_never_takes_the_id_of_a_message_to_come(group, telegram, tmp_path):
    basic = TelegramGroup(telegram, group.bot, -1001234567, type="group")
    older = basic.message("Mina", "older", ago=3600, message_id=500)
    file = telegram_export(tmp_path / "result.json", basic, older, type="private_group", id=-basic.id)
    assert "Imported 1" in run_import(file, basic.id)
    basic.say("Joon", "live", message_id=500)
    assert stored(basic) == ["older", "live"]
