"""The paper's Test 1: one user plays d1 and d2, and waits at most 30 s.

locust -f loadtests/test1.py --host http://127.0.0.1:8000 --users 1
"""

from kit.talker import Talker


class OneUser(Talker):
    dialogues = ("d1", "d2")
    max_wait = 30
