"""An app with buttons, a form, Markdown and a handoff, for the tests of clients."""

from pathlib import Path

from sabia.common import tokens
from tests.support.apps import write_app
from tests.support.stack import Stack

MARKDOWN = """\
- **one** and `<i>x</i>`
- <img src="/raw.png"> ![cat](/cat.png) [mail](mailto:a@example.com) [site](https://example.com/)

| a | b |
|---|---|
| 1 | 2 |

```html
<b>code</b>
```"""
_BOT = f"""
from sabia.model import Action, FormField
from sabia.sdk import Bot, Reply

bot = Bot()
FIELDS = [
    FormField("why", "Reason ![x](/label.png)"),
    FormField("count", "Count", "number"),
    FormField("size", "Size", "choice", options=["small", "large"]),
    FormField("day", "Day", "date", required=False),
]
REPLIES = dict(
    menu=Reply("Choose.", actions=[Action("cdb", "A CDB"), Action("savings", "Savings")]),
    refund=Reply("Refund?", actions=[Action("approve", "Approve", roles=["agent"]), Action("drop", "Never mind")]),
    form=Reply("Fill this in.", actions=[Action("order", "Order", fields=FIELDS)]),
    markdown=Reply({MARKDOWN!r}, format="markdown"),
    count="How many?",
)


@bot.otherwise
async def answer(turn):
    return REPLIES.get(turn.text, f"heard {{turn.text}}")


async def pressed(turn):
    return " ".join(["pressed", turn.press.id, *(value for _, value in sorted(turn.press.values.items()))])


for name in ("cdb", "savings", "approve", "drop", "order"):
    bot.action(name)(pressed)
"""


def shop_stack(folder: Path) -> Stack:
    app = write_app(
        folder / "shop",
        {"clerk": {"name": "Clerk", "role": "assistant", "run": "bot.py:bot"}},
        name="shop",
        extends="base",
        understanding=False,
        languages=["en", "pt"],
        roles={"people": ["customer", "agent"], "managers": ["agent"]},
        handoff={"role": "agent", "within": "5m"},
    )
    (app / "bot.py").write_text(_BOT)
    settings = {"SABIA_DEFAULT_APP": "shop", "SABIA_RATE_LIMIT": "off"}
    return Stack(folder / "data", apps=[app], built_in=[], env=settings)


def backend_headers(stack: Stack) -> dict[str, str]:
    token = tokens.sign(stack.setting("SABIA_JWT_SECRET"), "shop", "Shop", 3600, scope="service")
    return {"Authorization": f"Bearer {token}"}
