"""Arthur, a companion with an autobiographical memory.

`requests` has his tasks, which are to forget and to share. For any other message, `reading` turns the learnt intent and
slots into acts, such as telling a fact or asking for one. `dialogue` decides which steps answer them, and `performer`
carries those steps out on the memory. His face, camera and voice are in the app's folder `web`.
"""
