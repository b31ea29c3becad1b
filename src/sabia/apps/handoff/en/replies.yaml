hand_off: I have asked for a person to join. I will stay quiet meanwhile, and they will see what you write here.
nobody_came: Nobody has been free to join yet. You are still in the queue, and they will see what you write here.
stop_waiting: Go back to the bot
stopped_waiting: You have left the queue. How can I help?
already_claimed: A person has joined, so I will leave this to them.
