"""Invented talk, and a scripted model."""

import re
import threading

from storage.messages import Selection
from summarizer.writer import Draft

PEOPLE = ("Mina", "Joon", "Tess")
LINES = (
    "The ridge trail opens again on Saturday after the repairs",
    "Then we should take the ridge trail and start from the north gate",
    "Parking at the north gate is limited so the bus is safer",
    "The bus leaves the station every twenty minutes on Saturday",
    "I can bring the first aid kit and two spare poles for the trail",
)
HOUR, DAY = 3600, 86_400


def chatter(group, count, **options):
    return [group.say(PEOPLE[n % len(PEOPLE)], LINES[n % len(LINES)], **options) for n in range(count)]


def covered(post):
    """How many messages a digest says that it covers; None for any other post."""
    found = re.search(r"· ([\d,]+) messages? ·|· 메시지 ([\d,]+)개 ·", post.text)
    return found and int((found[1] or found[2]).replace(",", ""))


def digests(group):
    return [covered(post) for post in group.posts if covered(post)]


def stored(group):
    group.settle()
    with group.bot.store.reading() as store:
        return [message.text for message in store.messages.read(group.key, Selection())]


class ScriptedModel:
    """Writes one true sentence about `LINES`. It stands for both the set of models and one model."""

    name = fingerprint = "scripted"
    SENTENCE = "The ridge trail opens again on Saturday."

    def __init__(self):
        self.asked = []
        self.may_finish = threading.Event()
        self.may_finish.set()

    def writer_for(self, language):
        return self

    def write(self, topics, stop=None, progress=None):
        self.asked += [[message.text for message in topic] for topic in topics]
        while not self.may_finish.wait(0.01):
            if stop and stop():
                return [None] * len(topics)
        return [[Draft(topic, [self.SENTENCE])] for topic in topics]
