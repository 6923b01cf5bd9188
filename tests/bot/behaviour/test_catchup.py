from tests.support.talk import chatter, covered, digests


def test_catchup_starts_where_i_last_wrote_and_puts_what_waits_for_me_first(group):
    group.allow_private_posts("Noor")
    chatter(group, 7)
    group.say("Noor", "Off to a meeting now")
    chatter(group, 4)
    group.say("Joon", "Noor, can you book the cabin for us?")
    chatter(group, 3)
    group.command("Noor", "catchup")
    [post] = group.private_posts("Noor")
    assert covered(post) == 8
    assert post.text.index("For you") < post.text.index("can you book the cabin") < post.text.index("1. ")
    assert not [post for post in group.posts if covered(post) and post not in group.private_posts("Noor")]


def test_someone_who_never_wrote_gets_the_last_day(group):
    group.allow_private_posts("Noor")
    chatter(group, 7)
    group.command("Noor", "catchup")
    assert covered(group.private_posts("Noor")[0]) == 7


def test_nothing_new(group):
    group.allow_private_posts("Noor")
    group.say("Noor", "Good night")
    group.command("Noor", "catchup")
    assert "Nothing new" in group.private_posts("Noor")[0].text


def test_membership_is_checked_on_delivery(group):
    group.allow_private_posts("Noor")
    chatter(group, 7)
    group.break_posting()
    group.command("Noor", "catchup")
    group.leave("Noor")
    group.break_posting(False)
    group.wait(60)
    assert not any(covered(post) for post in group.private_posts("Noor"))
    assert not digests(group)
