# Model-written.
order_status:
  - where is my order?
  - where is order A-20417?
  - has my package shipped yet?
  - what's the status of A-31855
  - track my order please
  - when will my parcel arrive?
  - my delivery hasn't come
  - can you check on order A-77120 for me?
  - any news about what I bought last week?
  - is A-55012 on its way?
  - still waiting for my things
  - I ordered on Monday and nothing has turned up
  - how long until it gets here?
  - did you send it out already
  - where has my purchase got to
refund:
  - I want a refund
  - refund order A-20417
  - can I get my money back?
  - I'd like to return A-31855
  - it arrived broken, please reimburse me
  - this is the wrong item and I want to send it back
  - please pay me back for order A-77120
  - how do I return something I bought?
  - give me a refund for A-55012
  - the product doesn't work, I want my money back
  - I've changed my mind, can you take it back
  - I was charged for something I don't want
  - it's too small, I need to return it
oos:
  - do you have this in blue?
  - what are your opening hours?
  - I forgot my login
  - is it going to rain tomorrow?
  - what is 12 times 7
  - do you ship to Canada?
  - tell me a joke
  - are you hiring?
