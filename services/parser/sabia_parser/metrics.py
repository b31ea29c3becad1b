"""The parser's Prometheus metrics. Every label takes one of a few fixed values."""

from prometheus_client import Counter, Gauge, Histogram

UTTERANCES = Counter(
    "sabia_parser_utterances",
    "Utterances parsed, by path: grammar (alone), tree (spaCy too) or no_tree (spaCy was needed, but did not answer).",
    ["path"],
)
FAILURES = Counter("sabia_parser_failures", "Errors that were kept from failing a batch, by step.", ["step"])
BATCH_SECONDS = Histogram(
    "sabia_parser_batch_seconds",
    "Time to answer one batch.",
    buckets=(0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
BATCH_SIZE = Histogram("sabia_parser_batch_size", "Utterances in one batch.", buckets=(1, 2, 4, 8, 16, 32, 64, 128))
MODELS_LOADED = Gauge("sabia_parser_models_loaded", "spaCy models in memory.")
