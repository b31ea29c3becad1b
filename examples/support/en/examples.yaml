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
