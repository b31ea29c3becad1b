"""Each scenario runs, and a wrong reply fails it. The figures belong to `make bench`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.stack import clean_env

LOADTESTS = Path(__file__).parents[2] / "loadtests"


def locust(stack, tmp_path, scenario, *options):
    command = [sys.executable, "-m", "locust", "-f", LOADTESTS / scenario, "--headless", "--host", stack.url]
    command += ["--samples", tmp_path / "samples", "--spawn-rate", "100", *options]
    result = subprocess.run(command, env=clean_env(), capture_output=True, text=True)
    return result, [json.loads(line) for line in (tmp_path / "samples").read_text().splitlines()]


@pytest.mark.parametrize(
    ("scenario", "options", "timed"),
    [
        ("test1.py", ["--users", "1"], "last reply"),
        ("scale.py", ["--users", "6", "--pace", "0.1"], "last reply"),
        ("storm.py", ["--users", "3", "--pace", "0.5", "--storm-every", "1"], "resume"),
        ("crowded.py", ["--users", "52", "--speak-every", "0.5"], "delivery"),
    ],
)
def test_a_scenario_runs_without_failures(stack, tmp_path, scenario, options, timed):
    result, samples = locust(stack, tmp_path, scenario, *options, "--until", timed)
    assert result.returncode == 0, result.stderr
    assert timed in {sample["name"] for sample in samples}


def test_a_wrong_reply_is_a_failure(stack, tmp_path):
    (tmp_path / "wrong.yaml").write_text("app: cognia\nsteps: [{say: hello, expect: [{matches: goodbye}]}]")
    options = ["--users", "1", "--dialogues", tmp_path / "wrong.yaml", "--until", "last reply"]
    result, samples = locust(stack, tmp_path, "test2.py", *options)
    assert result.returncode == 1
    assert "wrong replies" in samples[0]["error"]
