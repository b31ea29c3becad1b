"""Books a table, once the guest has seen and confirmed it."""

from sabia.sdk import Bot, Turn
from sabia.sdk.tasks import Slot, Task

bot = Bot()


@bot.task(
    "book",
    slots={
        "people": Slot("number", "For how many?", check=lambda turn, n: None if 1 <= n <= 8 else "We seat 1 to 8."),
        "date": Slot("date", check=lambda turn, day: "That day has passed." if day < turn.now.date() else None),
        "time": "time",
        "place": Slot(ask="Inside or on the terrace?", values={"inside": ["indoors"], "outside": ["terrace"]}),
    },
    confirm="A table {place} for {people}, on {date} at {time}?",
    examples=["book a table", "I'd like to reserve a table for 4 on Friday at 8pm", "can we get a table tomorrow?"],
)
async def book(turn: Turn, task: Task) -> str:
    return f"Booked for {turn.speaker.name}. See you on {task['date']:%A}!"
