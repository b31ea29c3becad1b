"""Arthur: a companion with an autobiographical memory."""
