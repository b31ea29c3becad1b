"""<sabia-chat> and Microsoft's Web Chat, on a page from another origin."""

import re

from playwright.sync_api import expect

from tests.web.people import dialogue, live, messages, write

_BUBBLES = ".webchat__bubble__content"


def test_a_script_tag_and_a_token_are_enough(guest, new_page, site):
    ana, page = guest("Ana"), new_page()
    page.goto(
        site(f"""<script type="module" src="{ana.url}/web/sabia-chat.js"></script>
        <sabia-chat token="{ana.token}" lang="pt-BR" style="--sabia-accent: rgb(1, 2, 3)"></sabia-chat>""")
    )
    write(live(page), "olá")
    expect(messages(page).last).to_contain_text(re.compile("Cognia.*Olá"))
    expect(page.get_by_role("button", name="Enviar")).to_have_css("background-color", "rgb(1, 2, 3)")
    page.reload()
    expect(messages(page)).to_have_count(2)
    assert len(ana.get("/v1/rooms").json()["rooms"]) == 1


def test_an_extension_adds_a_view_and_draws_data(guest, new_page, site):
    ana, page = guest("Ana"), new_page()
    page.goto(
        site(f"""<sabia-chat token="{ana.token}"></sabia-chat>
        <script type="module">
          import {{ extend, html }} from "{ana.url}/web/sabia-chat.js";
          extend({{ app: "cognia", render: ({{ data }}) => data.awaiting && html("mark", {{}}, data.awaiting) }});
          extend({{ app: "cognia", mount: (panel, {{ room }}) => room.on("event", (it) => panel.append(it.type)) }});
          extend({{ app: "another", render: () => html("p", {{}}, "not here") }});
          extend({{ render() {{ throw new Error("a broken renderer"); }} }});
        </script>""")
    )
    write(live(page), "I want to invest")
    expect(messages(page).locator(".bubble")).to_have_text(["I want to invest", "amount"])
    expect(page.locator(".panel")).to_contain_text("turn_closed")


def _open_web_chat(page, address, bundle, person, **options):
    page.goto(address)
    page.add_script_tag(path=bundle)
    options |= {"domain": f"{person.url}/v3/directline", "token": person.token}
    render = "it => WebChat.renderWebChat({directLine: WebChat.createDirectLine(it)}, document.body.firstChild)"
    page.evaluate(render, options)
    return page.get_by_role("textbox")


def test_the_stock_web_chat_plays_d1_and_shows_who_spoke(guest, new_page, site, web_tool):
    ana, page = guest("Ana"), new_page()
    names = {bot["id"]: bot["name"] for app in ana.get("/v1/apps").json()["apps"] for bot in app["bots"]}
    box = _open_web_chat(page, site('<div style="height: 600px"></div>'), web_tool("webchat.js"), ana)
    bubbles = page.locator(_BUBBLES)

    count = 0
    for step in dialogue("d1").steps:
        box.fill(step.say)
        box.press("Enter")
        expect(bubbles).to_have_count(count + 1 + step.responses)
        own, *replies = bubbles.all_text_contents()[count:]
        assert own == step.say
        for expected in step.expect:
            said = dict(replies.pop(0).strip().split(": ", 1) for _ in expected.group)
            for each in expected.group:
                assert re.search(each.matches or "", said[names[each.sender]], re.IGNORECASE)
        count += 1 + step.responses
    assert count == 41
    expect(page.locator(".webchat__bubble--from-user")).to_have_count(10)
    expect(page.get_by_text(re.compile("^Sending|^Send failed"))).to_have_count(0)


def test_web_chat_polls_a_shared_room_and_tells_people_apart(guest, new_page, site, web_tool):
    ana, bruno, page = guest("Ana"), guest("Bruno"), new_page()
    room = ana.create_room()
    bruno.join(room)
    ana.say(room, "@Bruno hi")
    bruno.say(room, "@Ana **not bold** <i>x</i>")
    options = {"conversationId": room["id"], "webSocket": False}
    _open_web_chat(page, site('<div style="height: 600px"></div>'), web_tool("webchat.js"), ana, **options)
    expect(page.locator(_BUBBLES)).to_have_text(["@Bruno hi", "Bruno: @Ana **not bold** <i>x</i>"])
    expect(page.locator(".webchat__bubble--from-user").locator(_BUBBLES)).to_have_text(["@Bruno hi"])
