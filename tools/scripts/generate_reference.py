"""Writes the Python API's reference page from the docstrings. With --check, fails if the page is out of date."""

import sys
from collections.abc import Iterator
from pathlib import Path

import griffe

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs/bots/python-api.md"
PUBLIC = ("sdk", "sdk.testing", "sdk.tasks", "sdk.stock", "sdk.planning", "client", "model", "bridges", "memory")
PUBLIC += ("planner", "apps", "periods", "errors", "webhooks")
INTRODUCTION = """\
# The Python API

This page lists every public name, and is made from the docstrings by `make reference`. A later release keeps all of
them working. To learn the SDK, start with the [tutorial](tutorial.md).
"""


def signature(function: griffe.Function, name: str) -> str:
    parts, has_star = [], False
    for each in function.parameters:
        stars = {"variadic positional": "*", "variadic keyword": "**"}.get(each.kind.value, "")
        if each.kind is griffe.ParameterKind.keyword_only and not has_star:
            parts.append("*")
        has_star = has_star or bool(stars) or each.kind is griffe.ParameterKind.keyword_only
        if each.name not in ("self", "cls"):
            parts.append(f"{stars}{each.name}" + (f"={each.default}" if each.default and not stars else ""))
    returns = f" -> {function.returns}" if str(function.returns) != "None" else ""
    return f"{'await ' if 'async' in function.labels else ''}{name}({', '.join(parts)}){returns}"


def description(thing: griffe.Object) -> str:
    """The docstring, or the description of a pydantic field."""
    if thing.docstring:
        return " ".join(thing.docstring.value.split())
    arguments = getattr(getattr(thing, "value", None), "arguments", ())
    return next((str(each.value)[1:-1] for each in arguments if getattr(each, "name", "") == "description"), "")


def entry(thing: griffe.Object, name: str) -> str:
    annotation = getattr(thing, "annotation", None)
    is_function = isinstance(thing, griffe.Function)
    shown = signature(thing, name) if is_function else f"{name}: {annotation}" if annotation else name
    return f"- `{shown}`" + (f". {text}" if (text := description(thing)) else "")


def class_lines(kind: griffe.Class, name: str) -> Iterator[str]:
    start = kind.members.get("__init__")
    is_written = start is not None and start.lineno
    yield f"\n### `{signature(start, name) if is_written else name}`\n"
    yield from (f"{text}\n" for text in (description(kind), is_written and description(start)) if text)
    for member in kind.members.values():
        # An attribute is listed if it is declared or described, and not if `__init__` merely sets it.
        is_shown = member.docstring or getattr(member, "annotation", None) or member.is_function
        is_check = any("validator" in str(each.value) for each in getattr(member, "decorators", ()))
        if is_shown and not is_check and not member.name.startswith(("_", "model_")):
            yield entry(member, member.name)


def page() -> tuple[str, list[str]]:
    """The text, and the public names that lack a docstring."""
    package = griffe.load("sabia", search_paths=[ROOT / "src"], allow_inspection=False, try_relative_path=False)
    lines, undescribed = [INTRODUCTION.rstrip()], []
    for module in (package[name] for name in PUBLIC):
        lines += [f"\n## `{module.path}`\n", module.docstring.value, ""]
        things = {str(name): module[str(name)] for name in module.exports}
        things = {name: each.final_target if each.is_alias else each for name, each in things.items()}
        undescribed += [f"{module.path}.{name}" for name, each in things.items() if not description(each)]
        lines += [entry(each, name) for name, each in things.items() if not each.is_class]
        for name, each in things.items():
            if each.is_class and each.path.startswith("sabia.v1"):
                lines += [f"\n### `{name}`\n", f"A message of `proto/sabia/v1`. {description(each)}".rstrip()]
            elif each.is_class:
                lines += class_lines(each, name)
    text = "\n".join(lines).replace("\n\n\n", "\n\n")
    return f"{text.rstrip()}\n", [name for name in undescribed if not name.endswith((".Entity", ".Span", ".Unused"))]


def main() -> None:
    text, undescribed = page()
    if undescribed:
        sys.exit(f"These public names need a docstring: {', '.join(undescribed)}")
    if "--check" not in sys.argv:
        PAGE.write_text(text)
    elif PAGE.read_text() != text:
        sys.exit(f"{PAGE.relative_to(ROOT)} is out of date. Run `make reference`.")


if __name__ == "__main__":
    main()
