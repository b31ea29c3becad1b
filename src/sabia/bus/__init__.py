"""Messages between services, over NATS.

A proposal goes to the enforcer that its room prefers, or else to a work queue that all of them share. Each bot has a
queue of its own grants. New events are announced to the hubs. NATS is only transport: whatever it drops is sent again,
from Redis or by the sender.
Drafts, heartbeats and recalls are signals: they are published once, and stored nowhere.
"""

from sabia.bus.connection import Bus
from sabia.bus.proposer import Proposer
from sabia.bus.queues import PROPOSALS, Puller, Queue, events_subject, grants_queue

__all__ = ["PROPOSALS", "Bus", "Proposer", "Puller", "Queue", "events_subject", "grants_queue"]
