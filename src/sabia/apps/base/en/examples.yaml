# Model-written.
greet: [hello, hi, hey, hi there, hello there, hey everyone, hi all, good morning, good afternoon, good evening, howdy]
thank: [thanks, thank you, thanks a lot, thank you very much, many thanks, thanks everyone, thx, cheers, much appreciated]
bye: [bye, goodbye, see you, see you later, bye everyone, good night, talk to you later, I have to go, take care]
cancel: [never mind, nevermind, forget it, forget about it, cancel, cancel that, stop, drop it, leave it, not now]
