"""Cognia, the mediator: asks, invites, relays and compares."""
