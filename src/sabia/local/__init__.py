"""The whole system on one machine, as `sabia up` runs it. `sabia.local.system.LocalSystem` is the Python API."""

from sabia.local.data import default_data_dir

__all__ = ["default_data_dir"]
