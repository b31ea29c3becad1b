"""What a person's message leaves behind, for its speaker and for the room."""

from __future__ import annotations

from sabia.apps import App
from sabia.norms.vocabulary import COURTESY
from sabia.room.frames import Meaning, carries_over
from sabia.v1.room_pb2 import Context, Frame, Room


def remember(app: App, room: Room, sender: str, meaning: Meaning, max_speakers: int) -> None:
    frame = meaning.frame
    if meaning.address.to != "bots":
        if meaning.question:
            room.asker, room.asked = sender, room.said
        elif room.asker != sender:
            room.asker = ""
        return
    own = room.speakers[sender]
    own.said = room.said
    own.misunderstood = frame.misunderstood
    own.called = meaning.bare
    own.ClearField("unsure")
    if meaning.unsure:
        own.unsure.CopyFrom(meaning.unsure)
    if frame.intent and frame.speech_act not in COURTESY:
        _drop_question(room, own, frame)
        for context in (own, room.shared):
            for name in list(context.slots):
                if frame.speech_act == "cancel" or (not carries_over(app, name) and not meaning.resumes):
                    del context.slots[name]
                    context.origins.pop(name, None)
            context.intent = frame.intent
            if frame.topics:
                context.topics[:] = frame.topics
            for name in frame.given if meaning.keeps_slots else ():
                context.slots[name].CopyFrom(frame.slots[name])
                context.origins[name] = room.seq
        # A doubted value hides the earlier one, unless it may have been meant for another slot.
        for doubt in frame.doubts:
            if doubt.kind != "which_slot":
                own.slots[doubt.slot].ClearField("values")
    if len(room.speakers) > max_speakers:
        del room.speakers[min(room.speakers, key=lambda speaker: room.speakers[speaker].said)]


def _drop_question(room: Room, own: Context, frame: Frame) -> None:
    """An answer settles the open question; a change of topic or "never mind" drops it."""
    if frame.speech_act == "acknowledge":
        return
    if own.awaiting.slot and frame.intent != own.awaiting.intent:
        # A value that was in doubt no longer hides the room's.
        for name in [name for name, slot in own.slots.items() if not slot.values]:
            del own.slots[name]
    own.ClearField("awaiting")
    room.shared.ClearField("awaiting")
    room.asked_of = ""
