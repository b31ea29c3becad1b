# Model-written.
start: [start the debate, let's begin, open the debate, begin the debate, we can start now, please start]
