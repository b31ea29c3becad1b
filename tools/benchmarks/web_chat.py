"""What a message costs the web chat in a short room and in a long one, and what scrolling through it all costs.

Run `SABIA_RATE_LIMIT=off sabia up`, then: python tools/benchmarks/web_chat.py [--url URL] [--messages 5000]
"""

import argparse
import asyncio
import json
import shutil

from playwright.async_api import Page, async_playwright

from sabia.client import DEFAULT_URL, Client, Room

_SAMPLE = 200
_SCROLL_TO_START = """async (scroller) => {
    let frames = 0;
    for (; scroller.querySelector(".intro").hidden; frames++) {
        scroller.scrollTop -= 600;
        await new Promise(requestAnimationFrame);
    }
    return frames;
}"""


async def fill(page: Page, room: Room, numbers: range) -> None:
    for number in numbers:
        await room.say(f"@Ana this is line {number}.")
    await page.get_by_role("log").get_by_text(f"line {numbers[-1]}.").wait_for()


async def measure(url: str, total: int) -> None:
    async with (
        await Client.guest(url, "Ana") as ana,
        await Client.guest(url, "Bruno") as bruno,
        async_playwright() as playwright,
    ):
        created = await ana.create_room()
        room = await bruno.join(created.id, created.invite or "")
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page()
        await page.add_init_script(f"localStorage.setItem('sabia:token', {json.dumps(json.dumps(ana.token))})")
        await page.goto(f"{url}/#room={room.id}")
        devtools = await page.context.new_cdp_session(page)
        await devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

        async def cpu_ms() -> float:
            metrics = (await devtools.send("Performance.getMetrics"))["metrics"]
            return 1000 * float(next(each["value"] for each in metrics if each["name"] == "TaskDuration"))

        sent = 0
        for length in (2 * _SAMPLE, total):
            await fill(page, room, range(sent, length - _SAMPLE))
            before = await cpu_ms()
            # One at a time, so that no frame draws two.
            for number in range(length - _SAMPLE, length):
                await room.say(f"@Ana this is line {number}.")
                await page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
            sent = length
            rows = await page.get_by_role("article").count()
            print(f"at {length} messages: {(await cpu_ms() - before) / _SAMPLE:.1f} ms of CPU a message, {rows} rows")

        before = await cpu_ms()
        frames = await page.locator(".scroller").evaluate(_SCROLL_TO_START)
        print(f"scrolling to the start: {(await cpu_ms() - before) / frames:.1f} ms of CPU a frame, {frames} frames")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--url", default=DEFAULT_URL)
    parser.add_argument("--messages", type=int, default=5000)
    arguments = parser.parse_args()
    asyncio.run(measure(arguments.url, arguments.messages))
