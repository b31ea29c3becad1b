"""Puts `apps/` in the wheel as `sabia_apps`, and `web/` in the hub. An editable install reads them where they are."""

from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The starts of the names in `web/` that only the npm package needs, or that packing it leaves behind.
_FOR_NPM = (".", "dist", "node_modules", "package", "react.js", "LICENSE", "README.md")


class IncludeApps(BuildHookInterface):
    def initialize(self, version, build_data):
        if version == "editable":
            return
        included = build_data["force_include"]
        for path in Path(self.root, "web").iterdir():
            if not path.name.startswith(_FOR_NPM) and path.suffix != ".tgz":
                included[str(path)] = f"sabia_hub/web/{path.name}"
        for path in Path(self.root, "apps").glob("*/*"):
            # An app's Python package is installed under its own name.
            if not path.name.startswith(("sabia_", "__pycache__")):
                included[str(path)] = f"sabia_apps/{path.parent.name}/{path.name}"
