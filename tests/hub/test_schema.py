"""Schemathesis, seeded and short: no input fails the hub, and every answer is as the schema says."""

import shutil
import subprocess
import sys
from pathlib import Path

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


async def test_the_api_meets_its_schema(stack, room, tmp_path):
    await room.ask("what is cdb?")
    # Half of the calls go to a real room.
    (tmp_path / "schemathesis.toml").write_text(
        f'[dictionaries.rooms]\nvalues = ["{room.id}"]\n'
        '[parameters]\n"path.id" = {dictionary = "rooms", probability = 0.5}\n'
    )
    command = [
        shutil.which("schemathesis", path=Path(sys.executable).parent),
        *("run", f"{stack.url}/openapi.json", "--header", f"Authorization: Bearer {room.client.token}"),
        *("--checks", CHECKS, "--phases", "fuzzing", "--max-examples", "12", "--seed", "1"),
    ]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)  # noqa: ASYNC221
    assert result.returncode == 0, result.stdout + result.stderr
