import re
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from sabia.apps import builtin_folder

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
LOCK = (ROOT / "requirements.lock").read_text()


def test_the_lock_pins_every_dependency():
    pins = re.findall(r"^([\w.-]+)==(\S+)", LOCK, re.MULTILINE)
    extras = [line for lines in PROJECT["optional-dependencies"].values() for line in lines]
    for needed in map(Requirement, PROJECT["dependencies"] + extras):
        versions = [version for name, version in pins if name == canonicalize_name(needed.name)]
        assert any(version in needed.specifier for version in versions), f"{needed} is not locked: run `make lock`"


def test_the_lock_names_no_host():
    assert "://" not in LOCK


def test_the_floors_allow_the_generated_code():
    floors = {each.name: each.specifier for each in map(Requirement, PROJECT["dependencies"])}
    generated = "".join(path.read_text() for path in (ROOT / "src/sabia/v1").glob("*.py"))
    assert floors["protobuf"] == ">=" + re.search(r"Protobuf Python Version: (\S+)", generated)[1]
    assert floors["grpcio"] == ">=" + re.search(r"GRPC_GENERATED_VERSION = '(.+)'", generated)[1]


def test_a_checkout_reads_its_own_apps_and_not_a_copy():
    assert builtin_folder() == ROOT / "apps"
