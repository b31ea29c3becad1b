"""The paper's Test 2: eight users play d1, and wait at most 240 s.

locust -f loadtests/test2.py --host http://127.0.0.1:8000 --users 8 --spawn-rate 8
"""

from kit.talker import Talker


class EightUsers(Talker):
    dialogues = ("d1",)
    max_wait = 240
