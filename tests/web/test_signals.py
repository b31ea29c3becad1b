"""The frames that are not events."""

import json


def frames(socket, until_type):
    received = []
    while not received or received[-1]["type"] != until_type:
        received.append(json.loads(socket.recv(60)))
    return received


def test_only_another_socket_that_asked_hears_of_typing(guest):
    ana, bruno = guest("Ana"), guest("Bruno")
    room = ana.create_room()
    bruno.join(room)
    with (
        ana.follow(room, signals=True) as typist,
        bruno.follow(room, signals=True) as asked,
        bruno.follow(room) as plain,
    ):
        assert frames(asked, "ready") == [{"type": "ready", "head": 3}]
        typist.send('{"type": "typing"}')
        assert frames(asked, "typing")[-1] == {"type": "typing", "member": ana.id}
        ana.say(room, "@Bruno hi")
        assert all("seq" in frame for frame in frames(plain, "message"))
        assert "typing" not in [frame["type"] for frame in frames(typist, "message")]

        plain.send('{"type": "ping"}')
        assert frames(plain, "pong")[-1] == {"type": "pong"}
