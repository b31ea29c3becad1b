"""Many rooms, each with a message every 10 s, in varied words and amounts and both languages. Run long, it is the soak.

locust -f loadtests/scale.py --host http://127.0.0.1:8000 --users 1500 --spawn-rate 50
"""

from kit.talker import Talker


class LiveRoom(Talker):
    dialogues = ("d1", "d2", "d1-paraphrased", "d2-paraphrased", "d1-pt", "portuguese")
    pace = 10
    varied = True
