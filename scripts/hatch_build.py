"""Puts `apps/` in the wheel, as `sabia_apps`. An editable install gets no copy, which would go stale."""

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class IncludeApps(BuildHookInterface):
    def initialize(self, version, build_data):
        if version != "editable":
            build_data["force_include"]["apps"] = "sabia_apps"
