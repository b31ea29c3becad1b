"""Lets a bot hand a choice to the planner, which learns from the bot's past dialogues."""

from __future__ import annotations

from collections.abc import Sequence

from sabia.planner import Agent, Decision, Domain, asking_domain, load_domain, recount
from sabia.sdk.data import Data
from sabia.sdk.turn import Turn

__all__ = ["Planner", "asking_domain", "load_domain"]


class Planner:
    """Counts are kept under `name` in the bot's durable data, so its replicas share them. They name nobody."""

    def __init__(self, name: str, domain: Domain) -> None:
        self.name = name
        self.domain = domain

    async def decide(self, turn: Turn, history: Sequence[str] | None = None) -> Decision:
        """Chooses the bot's next act, and gives `why` each alternative's utility."""
        counts = await Data(turn.backend, turn.grant).get("planner.counts", self.name)
        agent = Agent(self.domain, counts, history)
        decision = agent.decide()
        turn.explain(
            act=decision.act,
            utilities={act: round(utility, 2) for act, utility in decision.utilities.items()},
            beliefs={name: round(chance, 3) for name, chance in agent.beliefs().items()},
        )
        return decision

    async def learn(self, turn: Turn, dialogue: str, history: Sequence[str]) -> None:
        """Counts what the history proves. `dialogue` is any id, such as the `key` of the turn that began it.

        A dialogue counts once: a later call for it, as after a correction, replaces the earlier one.
        """
        evidence = Agent(self.domain, history=history).evidence()
        counted = f"planner.dialogues.{self.name}"

        async def count(data: Data) -> None:
            earlier = await data.get(counted, dialogue, [])
            if earlier != evidence:
                counts = await data.get("planner.counts", self.name, {})
                data.put("planner.counts", self.name, recount(counts, evidence, earlier))
                data.put(counted, dialogue, evidence)

        await turn.transact(count)
