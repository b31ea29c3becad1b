"""What the assistant adds to the platform's reading of a message. It is pure, and its words are in `words.yaml`."""
