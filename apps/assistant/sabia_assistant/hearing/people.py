"""Whom a request is for."""

from __future__ import annotations

from sabia.sdk.tasks import Found, Said


def read_people(said: Said, found: Found) -> None:
    """Leaves out the name in "not Ana, Bo", and notes whether the rest come on top of those already named."""
    names = [each for each in said.spans if each.slot == "person" and each.value in found.values.get("person", ())]
    head_end = min((each.start for each in said.spans if each.slot == "text"), default=said.end)
    if not names:
        # The "her" of "yes, send it to her" changes nothing.
        if (
            said.intent not in ("agree", "cancel", "hold", "thank")
            and said.awaited in ("", "person")
            and (said.find("pronoun", said.start, head_end) or said.find("replying", said.start, head_end))
        ):
            found.values["them"] = True
        return
    refused = {each.value for each in names if said.follows("refused", each.start)}
    found.values["person"] = [each for each in found.values["person"] if each not in refused]
    if said.find("as_well", said.start, head_end) or (refused and not found.values["person"]):
        found.values |= {"also": True, "except": sorted(refused)}


def read_guests(said: Said, found: Found) -> None:
    read_people(said, found)
    if "person" not in found.values and said.find("alone") and not said.intent.startswith("check_"):
        found.values["person"] = []
