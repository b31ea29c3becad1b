"""`make bench`: runs the scenarios against a system of its own, and writes a report."""
