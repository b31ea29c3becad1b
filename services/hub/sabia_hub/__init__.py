"""The hub: authenticates, limits, carries messages in, fans events out, and serves the web chat."""
