"""Turns the platform's reading of a message, its learnt intent and slots, into acts. It does no I/O."""
