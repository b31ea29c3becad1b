"""The routes under `/v1/operator`, on which the console at `/console` is built.

Each needs an operator's token, and reaches only its organisation if it names one. `sabia_hub.audit` records the calls.
"""

from sabia_hub.console import audit, inbox, norms, overview, review, rooms, teaching

ROUTES = (rooms, review, teaching, norms, inbox, overview, audit)
