"""The assistant: appointments, messages and groups between people who each talk to it in private.

The platform learns what a message asks from the app's examples, and the SDK's task engine does the talking. `hearing`
adds what only the assistant knows: the names on the roster, and what was just spoken of. `tasks` carries requests out
in one transaction, and reaches other people through notices to their rooms.
"""
