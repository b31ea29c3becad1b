"""Every key's name. A partition's keys share a hash tag, so one script can change them on Redis Cluster."""

import hashlib
import zlib
from functools import lru_cache

from sabia.room import limits

FORMAT = 1
"""The version of what is stored. The names below and the number of partitions are part of it."""
ROOM_FORMAT = 2
"""The format of a room while it has `newcomers`. A release that would overlook them refuses the room instead."""
ARCHIVED_FORMAT = 3
"""The format of a store whose history is partly in a database. A release that would overlook that refuses to start."""
PARTITIONS = 32

FORMAT_KEY = "sabia:format"
STORE_KEY = "sabia:store"
"""A random id, which tells this Redis from that of another installation on the same NATS."""
DATABASE_KEY = "sabia:database"
"""The id of the database that holds this store's history."""
LISTED_KEY = "sabia:database:listed"
"""Set once every room from before the database has been listed for the archiver."""
ROOM_ID = limits.ROOM_ID


def partition(room: str) -> int:
    return zlib.crc32(room.encode()) % PARTITIONS


def effect_partition(effect_id: str) -> int:
    """A notice waits in the partition of what sent it: the room, or the data scope, that its id starts with."""
    return partition(effect_id.partition(".")[0])


@lru_cache(maxsize=16384)
def room(room_id: str) -> str:
    """A hash: format, version, state, roster, roster_version and newcomers, and the fields in `archiving`."""
    return f"sabia:{{{partition(room_id)}}}:room:{room_id}"


def log(room_id: str) -> str:
    """A list of events; event `seq` is at index `seq - 1 - base`, where `base` is a field of the room, or 0."""
    return f"{room(room_id)}:log"


def ids(room_id: str) -> str:
    """A hash from a sender and their message id to the message's `seq`."""
    return f"{room(room_id)}:ids"


def people(room_id: str) -> str:
    """The set of user ids that may read the room."""
    return f"{room(room_id)}:people"


def attachments(room_id: str) -> str:
    """A hash from each picture's id to its size and owner."""
    return f"{room(room_id)}:attachments"


def contents(room_id: str) -> str:
    """A hash from each picture's id to its bytes."""
    return f"{room(room_id)}:contents"


def unsent(room_id: str) -> str:
    """A hash from the id of each picture that is not yet in a message to the digest of its owner."""
    return f"{room(room_id)}:unsent"


def marks(room_id: str) -> str:
    """A sorted set of `read USER` and `archived USER`, each with the `seq` at which that person did so."""
    return f"{room(room_id)}:marks"


def patches(room_id: str) -> str:
    """A hash from `seq` to an event that was rewritten after it left the log, until the database has it."""
    return f"{room(room_id)}:patches"


def away(number: int) -> str:
    """A hash from each room that is only in the database to its last `seq` and the pass that took it there."""
    return f"sabia:{{{number}}}:away"


def archive(number: int) -> str:
    """A sorted set of rooms, by when the archiver should next look at each."""
    return f"sabia:{{{number}}}:archive"


def waiting(number: int) -> str:
    """A sorted set of the rooms that wait for a human, by when they asked."""
    return f"sabia:{{{number}}}:waiting"


def expiring(number: int) -> str:
    """A sorted set of `room picture`, by when that picture is deleted unless it has been sent."""
    return f"sabia:{{{number}}}:expiring"


def attachments_of(number: int, user_id: str) -> str:
    """The set of rooms that hold a picture of this person's."""
    return f"{person(number, user_id)}:attachments"


def due(number: int) -> str:
    """A sorted set of rooms, by when their next lease or deadline runs out."""
    return f"sabia:{{{number}}}:due"


def rooms(number: int) -> str:
    """A sorted set of all rooms, by the time of their last event."""
    return f"sabia:{{{number}}}:rooms"


def effects(number: int) -> str:
    """A sorted set of undelivered notices' ids, by when they are due."""
    return f"sabia:{{{number}}}:effects"


def outbox(number: int) -> str:
    """A hash from a notice's id to the notice."""
    return f"sabia:{{{number}}}:outbox"


def person(number: int, user_id: str) -> str:
    """A hash of every room that a person was ever in: `1` as a member, `2` once it has ended, `0` after leaving."""
    return f"sabia:{{{number}}}:person:{digest(user_id)}"


def tally(user_id: str) -> str:
    """A number that is no less than the rooms that a person is in. It expires, and is then counted again."""
    return f"{person(partition(user_id), user_id)}:tally"


def unclear(number: int, app: str) -> str:
    """A short list of `room seq`: messages to an app's bots that were not understood, newest first."""
    return f"sabia:{{{number}}}:unclear:{app}"


def webhook_cursors(room_id: str) -> str:
    """A hash from each webhook that is behind in a room to `cursor failures`."""
    return f"{room(room_id)}:webhooks"


def webhook_due(number: int, webhook: str) -> str:
    """A sorted set of the rooms in which a webhook is behind, by when each is next tried."""
    return f"sabia:{{{number}}}:webhook:{webhook}:due"


def webhook_waiting(number: int, webhook: str) -> str:
    """The same rooms, by the time of their oldest undelivered event."""
    return f"sabia:{{{number}}}:webhook:{webhook}:waiting"


def scopes(number: int) -> str:
    """The set of every app, bot and organisation that has durable data. A scope's digest names the keys below."""
    return f"sabia:{{{number}}}:scopes"


def collections(scope: str) -> str:
    """A hash from each collection's name to its version."""
    return f"sabia:{{{partition(scope)}}}:data:{scope}"


def collection(scope: str, name: str) -> str:
    """A hash of records."""
    return f"{collections(scope)}:records:{digest(name)}"


def records_of(scope: str, user_id: str) -> str:
    """The set of every record that ever named a person."""
    return f"{collections(scope)}:person:{digest(user_id)}"


def receipt(scope: str, once: str) -> str:
    """The result of a commit, kept for a day so that a retry repeats nothing."""
    return f"{collections(scope)}:receipt:{digest(once)}"


def receipts_of(scope: str, user_id: str) -> str:
    """A sorted set of the receipts of commits about a person, by their time."""
    return f"{records_of(scope, user_id)}:receipts"


def digest(*texts: str) -> str:
    """Stands for users' text in a key or a field."""
    return hashlib.blake2b("".join(f"{len(text)}:{text}" for text in texts).encode(), digest_size=16).hexdigest()


def tokens(app: str, organisation: str, period: int) -> str:
    """The number of tokens that an app's bots have used for an organisation, in one period of its budget."""
    return f"sabia:tokens:{app}:{digest(organisation)}:{period}"
