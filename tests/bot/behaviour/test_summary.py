import pytest

from storage.jobs import Stage
from summarizer.options import Engine
from summarizer.pipeline import Summarizer
from tests.support.running import wait_for
from tests.support.talk import DAY, HOUR, LINES, ScriptedModel, chatter, covered, digests
from tests.support.telegram_group import ADMIN


@pytest.fixture
def long_minute(monkeypatch):
    """A busy machine must not outlast the rate limit."""
    monkeypatch.setattr("bot.commands.summary.RATE_SECONDS", HOUR)


@pytest.fixture
def model(group, monkeypatch):
    model = ScriptedModel()
    monkeypatch.setenv("YOYAK_ENGINE", "auto")
    monkeypatch.setenv("YOYAK_DEADLINE", str(HOUR))
    group.bot.stop()
    group.bot.summarizer = Summarizer(Engine.AUTO, model)
    group.bot.start()
    group.settle()
    return model


def test_every_point_links_to_its_message(group):
    ids = chatter(group, 12)
    post = group.command("Mina", "summary")
    assert covered(post) == 12
    assert 0 < post.text.count("“") == len(post.links)
    assert set(post.links) <= {group.link_to(message_id) for message_id in ids}


def test_each_way_to_name_a_period(group, monkeypatch):
    monkeypatch.setattr("bot.commands.summary.PER_CHAT", 100)
    chatter(group, 5, ago=30 * HOUR)
    chatter(group, 40, ago=20 * HOUR)
    chatter(group, 7, ago=5 * HOUR)
    chatter(group, 3, ago=HOUR)
    expected = {
        "": 50, "20": 20, "1,000": 55, "3h": 3, "90 min": 3, "2d": 55, "today": 10, "Yesterday": 45,
        "6시간": 10, "어제 짧게": 45, "long 4": 4, "２０": 20, "the last 3 hours": 3, "최근 6시간 동안": 10,
        "하루치": 50, "2일간": 55, "last 20": 20, "어제부터": 55, "since today": 10,
    }  # fmt: skip
    assert {
        words: covered(group.command(f"Asker {words}", f"summary {words}")) for words in expected
    } == expected


def test_a_request_has_the_length_that_it_names_or_else_the_chats(group, monkeypatch):
    lengths, digest = [], Summarizer.digest

    def noting(*arguments, length, **options):
        lengths.append(length)
        return digest(*arguments, length=length, **options)

    monkeypatch.setattr(Summarizer, "digest", noting)
    chatter(group, 5)
    for command in ("summary", "length short", "summary", "summary 길게"):
        group.command(ADMIN, command)
    group.wait(DAY)
    assert lengths == ["normal", "short", "long", "short"]


def test_a_quiet_day_reaches_back_to_thirty_messages(group):
    chatter(group, 50, ago=3 * DAY)
    chatter(group, 4)
    assert covered(group.command("Mina", "summary")) == 30


@pytest.mark.parametrize("words", ["banana", "0", "-5", "3x", "20 30", "9" * 400])
def test_an_unknown_period_gets_the_usage(group, words):
    chatter(group, 5)
    assert "/summary 200" in group.command("Mina", f"summary {words}").text
    assert not digests(group)


def test_an_empty_chat_and_an_empty_period_are_explained(group):
    group.command(ADMIN, "language en")
    assert "nothing to summarise" in group.command("Mina", "summary").text
    chatter(group, 3)
    assert "no messages from that period" in group.command("Mina", "summary yesterday").text


def test_a_command_sees_the_messages_before_it_and_none_after(group):
    group.bot.stop()
    chatter(group, 8)
    group.send("Mina", "summary")
    chatter(group, 5)
    group.bot.start()
    group.settle()
    assert digests(group) == [8]


def test_a_korean_chat_is_answered_in_korean(group):
    for text in ("토요일에 북한산 갈까요?", "좋아요 북한산 입구에서 만나요", "김밥은 제가 챙길게요"):
        group.say("수아", text)
    assert "오늘 12:0" in group.command("수아", "summary").text


def test_identical_requests_share_one_post(group, model):
    chatter(group, 10)
    model.may_finish.clear()
    for who in ("Mina", "Joon", "Tess"):
        group.send(who, "summary")
    group.send("Mina", "help")
    wait_for(lambda: any("For admins" in post.text for post in group.posts))
    model.may_finish.set()
    group.settle()
    assert digests(group) == [10]


def test_a_member_who_asks_too_often_is_told_once(group, long_minute):
    chatter(group, 30)
    for count in range(1, 13):
        group.command("Mina", f"summary {count}")
    assert digests(group) == list(range(1, 9))
    assert sum("try again in a minute" in post.text for post in group.posts) == 1
    assert covered(group.command("Joon", "summary 20")) == 20
    group.wait(HOUR)
    assert covered(group.command("Mina", "summary 21")) == 21


def test_a_chat_has_a_limit_of_its_own(group, long_minute):
    chatter(group, 30)
    for count in range(1, 19):
        group.command(f"Member {count}", f"summary {count}")
    assert digests(group) == list(range(1, 16))


def test_a_button_swaps_generated_text_for_quotations(group, model):
    chatter(group, 10)
    post = group.command("Mina", "summary")
    assert model.SENTENCE in post.text
    group.press("Joon", post, "Reads wrong? Show quotations")
    assert digests(group) == [10]
    assert model.SENTENCE not in group.posts[-1].text
    assert not group.posts[-1].buttons


def test_a_slow_model_is_cut_off_at_the_deadline(group, model):
    chatter(group, 10)
    model.may_finish.clear()
    group.send("Mina", "summary")
    wait_for(lambda: model.asked)
    group.bot.clock.advance(HOUR)
    group.settle()
    assert digests(group) == [10]
    assert model.SENTENCE not in group.posts[-1].text


def test_a_quiet_moment_prepares_the_next_summary(group, model):
    chatter(group, 10)
    group.wait(30)
    wait_for(lambda: model.asked and not _jobs_to_write(group))
    asked = len(model.asked)
    assert model.SENTENCE in group.command("Mina", "summary").text
    assert len(model.asked) == asked


def test_an_edit_reaches_cached_summaries(group, model):
    first, *_ = chatter(group, 5)
    assert model.SENTENCE in group.command("Mina", "summary").text
    group.edit(first, "The ridge trail stays closed until the repairs are done")
    group.command("Mina", "summary")
    assert "The ridge trail stays closed until the repairs are done" in model.asked[-1]
    assert LINES[0] not in model.asked[-1]


def test_what_is_erased_while_a_summary_is_written_stays_out_of_it(group, model):
    chatter(group, 9)
    model.may_finish.clear()
    group.send("Joon", "summary")
    wait_for(lambda: model.asked)
    group.send("Mina", "forget")
    wait_for(lambda: any("Erased 3" in post.text for post in group.posts))
    model.may_finish.set()
    group.settle()
    assert digests(group) == [6]
    assert "Mina" not in group.posts[-1].text


def _jobs_to_write(group):
    with group.bot.store.reading() as store:
        return store.jobs.due(Stage.WRITE, [group.bot.platform.name], group.bot.clock(), 10)
