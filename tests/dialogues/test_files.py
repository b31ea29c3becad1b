from types import SimpleNamespace

import pytest

from sabia.errors import FileError
from sabia.local.dialogues.matching import assign
from sabia.local.dialogues.script import Expectation, load_dialogue


def load(tmp_path, steps):
    (tmp_path / "d.yaml").write_text(f"app: cognia\npeople: [Ana]\nsteps:\n{steps}")
    return load_dialogue(tmp_path / "d.yaml")


@pytest.mark.parametrize("text", ["no", "yes", "on", "1.50", "007", "null", "true", "12:30"])
def test_what_is_said_stays_text(tmp_path, text):
    assert load(tmp_path, f"  - say: {text}\n    expect: []").steps[0].say == text


@pytest.mark.parametrize(
    ("step", "problem"),
    [
        ("{say: hi}", "`expect`"),
        ("{say: hi, expct: []}", "expct: unknown key"),
        ("{say: hi, by: Bruno, expect: []}", "'Bruno' is not one of `people`"),
        ("{say: hi, expect: [{matches: '('}]}", "not a regular expression"),
        ("{say: hi, expect: [{}]}", "give `from`"),
        ("{say: hi, reply_to: {step: 2}, expect: []}", "an earlier step"),
        ("{do: leave}", "cannot leave"),
        ("{do: hand_back, by: Sam}", "'Sam' is not one of `people`"),
        ("{do: take_role}", "needs a `role`"),
        ("{do: add_bot}", "`bot` goes with"),
        ("{do: claim, expect: []}", "has no `expect`"),
    ],
)
def test_a_fault_names_its_line(tmp_path, step, problem):
    with pytest.raises(FileError, match=problem) as error:
        load(tmp_path, f"  - {{say: first, expect: []}}\n  - {step}")
    assert error.value.line == 5


def test_any_order_finds_a_pairing_that_the_first_fit_would_miss():
    group = Expectation(any_order=[{"matches": "a"}, {"matches": "ab"}])
    replies = [SimpleNamespace(sender="bot", text=text, data={}) for text in ("ab", "a", "b")]
    assert assign([group], replies[:2]) == [1, 0]
    assert assign([group], replies[1:]) is None
