"""The moderator only names the next speaker. The norms keep everyone else quiet, and keep the time."""

from sabia.sdk import Bot, Reply, Turn

bot = Bot()

SPEECHES = ["none", "pro-opening", "con-opening", "pro-closing", "con-closing", "none"]


@bot.move("next_speech")
async def next_speech(turn: Turn) -> str | Reply:
    speech = SPEECHES[SPEECHES.index(turn.facts.get("speech", "none")) + 1]
    if speech == "none":
        turn.set_fact("speech", speech)
        return turn.phrase("closed")
    role, kind = speech.split("-")
    speaker = next((member for member in turn.members if member.role == role), None)
    if speaker is None:
        return turn.phrase("no_speaker", role=role)
    turn.set_fact("speech", speech)
    return Reply(turn.phrase("floor", name=speaker.name, speech=kind), speech_act="give_floor")
