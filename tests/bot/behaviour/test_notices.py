from tests.support.talk import DAY, HOUR, chatter, covered, digests, stored


def add_again(group):
    """So that its members are owed a new notice."""
    group.remove_bot()
    group.wait(5)
    group.add_bot()


def kinds(posts):
    return ["notice" if "From now on" in post.text else covered(post) for post in posts]


def test_nothing_is_summarised_until_the_notice_is_out_however_long_it_is_refused(group):
    group.allow_private_posts("Noor")
    group.forbid_posting()
    add_again(group)
    for _ in range(3):
        chatter(group, 5)
        group.wait(DAY)
    group.command("Noor", "catchup")
    assert ["until my notice is posted" in post.text for post in group.private_posts("Noor")] == [True]
    assert len(stored(group)) == 15 and not digests(group)

    before = len(group.posts)
    group.forbid_posting(False)
    group.wait(HOUR)
    assert kinds(group.posts[before:]) == ["notice", 15]
    assert "could not be delivered" not in group.command("Mina", "settings").text


def test_a_request_brings_a_refused_notice_at_once_and_follows_it(group):
    group.forbid_posting()
    add_again(group)
    chatter(group, 4)
    for _ in range(3):
        group.wait(HOUR)
    group.forbid_posting(False)
    group.command("Mina", "summary")
    assert kinds(group.posts) == ["notice", "notice", 4]


def test_after_an_outage_and_a_restart_the_notice_still_comes_first(group):
    group.break_posting()
    add_again(group)
    for _ in range(12):
        group.wait(3 * HOUR)
    chatter(group, 4)
    group.command("Mina", "summary")
    group.bot.stop()
    group.break_posting(False)
    group.bot.start()
    group.wait(HOUR)
    assert kinds(group.posts) == ["notice", "notice", 4]


def test_a_newcomer_is_told_once_on_first_writing_and_can_decline_there(group):
    chatter(group, 3)
    group.enter("Noor")
    group.enter("Lurker")
    chatter(group, 3)
    group.settle()
    assert len(group.posts) == 1
    group.say("Noor", "hello all")
    group.say("Noor", "glad to be here")
    group.settle()
    _, reminder = group.posts
    assert "New here?" in reminder.text and "30 days" in reminder.text
    group.press("Noor", reminder, "Leave me out")
    assert len(stored(group)) == 6
