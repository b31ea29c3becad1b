"""Direct Line 3.0, the protocol of Microsoft's Web Chat. A conversation is a room, and a watermark is a `seq`."""
