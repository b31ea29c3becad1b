"""What the Locust scenarios share."""
