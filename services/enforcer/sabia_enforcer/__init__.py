"""The enforcer, the only service that changes a room.

`intake` takes a proposal off the queue, and has its text understood. `committer` gives it to the room's pure rules,
commits the result to Redis, and then sends out the new events and grants. `sweeper` proposes a tick when a deadline
passes, and `webhooks` posts events to apps' backends. Any replica can serve any room, since a commit fails if another
came first.
"""
