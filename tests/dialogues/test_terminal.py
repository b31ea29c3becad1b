"""`sabia chat` with buttons, forms, notices, edits and handoffs."""

import subprocess
from contextlib import closing

import httpx
import pytest

from tests.support import until
from tests.support.shop import backend_headers, shop_stack
from tests.support.stack import SABIA, clean_env
from tests.web.people import Person


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with shop_stack(tmp_path_factory.mktemp("shop")) as running:
        yield running


def chat(stack, *lines):
    """What the terminal prints after the two who join. A customer has no invite to give."""
    command = [*SABIA, "chat", "--url", stack.url, "--name", "Ana"]
    done = subprocess.run(command, input="\n".join(lines), env=clean_env(), capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()[2:]


def answers(printed):
    return [line.removeprefix("Clerk: ") for line in printed if line.startswith(("Clerk: heard", "Clerk: pressed"))]


def test_a_number_presses_a_live_button_and_is_otherwise_said(stack):
    printed = chat(stack, "menu", "2", "2", "menu", "count", "1", "/buttons", "1", "menu", "\\1", "menu", "3")
    assert printed[:5] == ["Ana: menu", "Clerk: Choose.", "  [1] A CDB", "  [2] Savings", "Ana: Savings"]
    assert answers(printed) == ["pressed savings", "heard 2", "heard 1", "pressed cdb", "heard 1", "heard 3"]
    assert printed.count("  [1] A CDB (Clerk: Choose.)") == 1


def test_a_button_for_another_role_has_no_number(stack):
    printed = chat(stack, "refund", "1", "/buttons")
    assert printed[2:] == [
        "  [1] Never mind",
        "Ana: Never mind",
        "Clerk: pressed drop",
        "No button is waiting for you.",
    ]


def test_a_form_asks_for_its_fields_and_can_be_given_up_or_tried_again(stack):
    given_up, refused, sent = ("1", ""), ("1", "gift", "many", "1", ""), ("1", "gift", "1", "2", "2030-01-31")
    printed = chat(stack, "form", *given_up, *refused, *sent, "form", "1", "cut short")
    assert "  Size ([1] small, [2] large; Enter cancels):" in printed
    assert any("Count: give a number" in line for line in printed)
    assert answers(printed) == ["pressed order 1 2030-01-31 large gift"]
    assert printed.count("The form was not sent.") == 2


def test_it_shows_notices_edits_deletions_and_handoffs_as_they_happen(stack, tmp_path):
    bruno, screen = Person(stack.url, "Bruno"), tmp_path / "screen"
    backend = httpx.Client(base_url=stack.url, headers=backend_headers(stack), trust_env=False)
    room = bruno.create_room()
    path = f"/v1/rooms/{room['id']}"
    link = f"{stack.url}/#room={room['id']}&invite={backend.post(f'{path}/invite').json()['invite']}"
    bruno.say(room, "tpyo")
    message = f"{path}/messages/{bruno.messages(room)[0]['seq']}"
    command = [*SABIA, "chat", "--join", link]
    with (
        closing(bruno),
        closing(backend),
        screen.open("w") as output,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output, env=clean_env()),
    ):

        def shows(response, line):
            response.raise_for_status()
            until(lambda: line in screen.read_text().splitlines())

        until(lambda: "Guest joined" in screen.read_text())
        shows(bruno.patch(message, json={"text": "typo"}), "Bruno (edited): typo")
        shows(bruno.delete(message), "A message from Bruno was deleted.")
        shows(backend.post(f"{path}/notices", json={"id": "n", "text": "Shipped\x1b[2J"}), "[notice] Shop: Shipped[2J")
        shows(bruno.post(f"{path}/handoff", json={}), "Waiting for a person to join.")
        claimed = backend.post(f"{path}/handoff/claim", json={"member": "carla", "name": "Carla"})
        shows(claimed, "Carla has taken over from the bots.")
        shows(backend.delete(f"{path}/handoff"), "The bots are back.")
