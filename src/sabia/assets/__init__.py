"""Models and servers that are fetched once, into the user's cache."""

from sabia.assets.cache import cache_dir, cached
from sabia.assets.conda import conda_package
from sabia.assets.huggingface import hub_file
from sabia.assets.servers import nats_server, redis_server

__all__ = ["cache_dir", "cached", "conda_package", "hub_file", "nats_server", "redis_server"]
