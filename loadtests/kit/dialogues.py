"""Dialogue files, as they stand or with other amounts."""

import random
import re
from functools import cache
from pathlib import Path

from sabia.apps import builtin_folder
from sabia.errors import SabiaError
from sabia.local.dialogues.script import load_dialogue

_WHOLE_AMOUNT = re.compile(r"(?<![\d.,])\d[\d.,]*\d(?![\d.,]*\d)")
# Below this, a changed amount could change the comparison's verdict.
_LEAST_VARIED = 1000


@cache
def dialogue(name):
    """One of CognIA's by name, or any file by its path."""
    script = load_dialogue(Path(name) if name.endswith(".yaml") else builtin_folder() / f"cognia/dialogues/{name}.yaml")
    if len(script.people) > 1 or any(step.refused or step.picture or step.senses or step.do for step in script.steps):
        raise SabiaError(f"{name}: a load test plays one person's text. For more, use `sabia test --users N`.")
    return script


def with_other_amounts(script):
    """Each amount that is written in digits becomes a random one, in what is said and in what is expected."""
    changed = {}
    steps = []
    for step in script.steps:
        expected = {one.data.get("amount") for each in step.expect for one in each.group}
        say = step.say
        for written in _WHOLE_AMOUNT.findall(say):
            amount = int(re.sub(r"\D", "", written))
            if amount >= _LEAST_VARIED and f"{amount}.00" in expected:
                changed[f"{amount}.00"] = random.randrange(3000, 200_000)
                say = say.replace(written, str(changed[f"{amount}.00"]))
        steps.append(step.model_copy(update={"say": say, "expect": [_expect(each, changed) for each in step.expect]}))
    return script.model_copy(update={"steps": steps})


def _expect(expectation, changed):
    if expectation.any_order:
        return expectation.model_copy(update={"any_order": [_expect(each, changed) for each in expectation.any_order]})
    if (amount := expectation.data.get("amount")) in changed:
        return expectation.model_copy(update={"data": expectation.data | {"amount": f"{changed[amount]}.00"}})
    return expectation
