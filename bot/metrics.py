"""What Prometheus is told. No label names a chat or a person."""

from prometheus_client import Counter, Gauge, Histogram

from summarizer.digest import Digest

EVENTS = Counter("yoyak_events", "Events committed to the store, redeliveries included.")
SET_ASIDE = Counter("yoyak_events_set_aside", "Events that could not be applied.")
INGEST_LAG = Gauge("yoyak_ingest_lag_seconds", "Age of the oldest event not yet committed.", ["platform"])
BUFFERED = Gauge("yoyak_buffer_entries", "Entries that wait in Redis.", ["platform"])
QUEUE_DEPTH = Gauge("yoyak_queue_depth", "Unfinished jobs.", ["stage", "lane"])
LATENCY = Histogram(
    "yoyak_summary_latency_seconds",
    "From ordering a summary to its delivery.",
    ["lane"],
    buckets=(0.25, 0.5, 1, 2, 5, 10, 15, 30, 60, 300, 900, 3600),
)
TOPICS = Counter("yoyak_topics", "Topics in summaries, by whether a model wrote them.", ["outcome"])
FAILED_DELIVERIES = Counter(
    "yoyak_failed_deliveries", "Posts that failed: retried, or dropped.", ["platform", "outcome"]
)
HEALTHY = Gauge("yoyak_healthy", "1 while this part works.", ["part"])


def count_topics(digest: Digest) -> None:
    generated = [topic.generated for topic in digest.topics if topic.shown]
    TOPICS.labels("generated").inc(sum(generated))
    TOPICS.labels("quoted").inc(len(generated) - sum(generated))
