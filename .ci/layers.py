"""Checks that the server's layers import one way, and that its modules make no cycle.

A module imports another when it names an item defined there, by `use` or by path, through any
re-exports. Tests are left out. A file outside the layers belongs to whoever imports it, so a layer
cannot reach upwards through one.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

# From the top down. Those on one line may not import each other.
LAYERS = [
    ["launch"],
    ["control", "doors"],
    ["tournament", "net"],
    ["class"],
    ["room", "workshop"],
    ["store", "directions"],
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names}

Name = tuple[str, ...]
Imports = dict[Name, set[Name]]

NOT_CODE = re.compile(
    r"""//[^\n]* | /\*.*?\*/ | \bb?r(\#*)".*?"\1 | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])'""",
    re.DOTALL | re.VERBOSE,
)
TESTS = re.compile(r"^#\[cfg\(test\)\]\s*mod \w+ \{.*?^\}", re.DOTALL | re.MULTILINE)
USE = re.compile(r"(\bpub(?:\([^)]*\))?\s+)?\buse\s+([^;]+);")
INNERMOST_GROUP = re.compile(r"([\w:]*)\{([^{}]*)\}")
PATH = re.compile(r"\w+(?:::\w+)+")


@dataclass
class Module:
    """The paths that one file writes."""

    mentions: list[Name] = field(default_factory=list)
    aliases: dict[str, Name] = field(default_factory=dict)
    globs: list[Name] = field(default_factory=list)
    defines: set[str] = field(default_factory=set)


def use_paths(tree: str) -> Iterator[tuple[Name, str]]:
    """Each path in a `use`, with the name that it binds."""

    def spread(group: re.Match[str]) -> str:
        return ",".join(group[1] + part.strip() for part in group[2].split(",") if part.strip())

    while INNERMOST_GROUP.search(tree):
        tree = INNERMOST_GROUP.sub(spread, tree)
    for entry in tree.split(","):
        written, _, alias = entry.strip().partition(" as ")
        path = tuple(written.removesuffix("::self").split("::"))
        yield path, alias or path[-1]


def parse(source: str) -> Module:
    code = TESTS.sub("", NOT_CODE.sub("", source))
    module = Module()
    for is_export, tree in USE.findall(code):
        for path, alias in use_paths(tree):
            if alias == "*":
                module.globs.append(path[:-1])
            else:
                module.aliases[alias] = path
            if not is_export:
                module.mentions.append(path)

    body = USE.sub("", code)
    module.mentions += [tuple(path.split("::")) for path in PATH.findall(body)]
    # A re-export is an import too, once the file itself uses it.
    words = set(re.findall(r"\w+", body))
    module.mentions += [path for alias, path in module.aliases.items() if alias in words]
    module.defines = set(re.findall(r"\b(?:struct|enum|trait|type|fn|const|static) (\w+)", body))
    return module


def read(source: Path) -> dict[Name, Module]:
    modules = {}
    for file in sorted(source.rglob("*.rs")):
        name = file.relative_to(source).with_suffix("").parts
        if name != ("main",) and "tests" not in name:
            name = name[:-1] if name[-1] in ("mod", "lib") else name
            modules[name] = parse(file.read_text(encoding="utf-8"))
    return modules


def home(modules: dict[Name, Module], here: Name, path: Name) -> Name:
    """The module that defines what `path` means in `here`; `here` itself for other crates' items."""
    if not path:
        return here
    first, rest = path[0], path[1:]
    steps = {"crate": (), "super": here[:-1], "self": here}
    if first in steps:
        return home(modules, steps[first], rest)
    if (*here, first) in modules:
        return home(modules, (*here, first), rest)
    alias = modules[here].aliases.get(first)
    if alias and alias[0] != first:
        return home(modules, here, alias + rest)
    for glob in modules[here].globs:
        there = home(modules, here, glob[:-1])
        there = there[:-1] if glob[-1] == "super" else (*there, glob[-1])
        if there in modules and first in modules[there].defines:
            return there
    return here


def imports_of(modules: dict[Name, Module]) -> Imports:
    return {
        name: {home(modules, name, path) for path in module.mentions} - {name}
        for name, module in modules.items()
    }


def show(*chain: Name) -> str:
    return " -> ".join("::".join(name) or "lib" for name in chain)


def layer(name: Name) -> str | None:
    return name[0] if name and name[0] in DEPTH else None


def chains_into_layers(imports: Imports, start: Name) -> Iterator[tuple[Name, ...]]:
    """The shortest way to each module in a layer, through files outside the layers."""
    chains: list[tuple[Name, ...]] = [(start,)]
    seen = {start}
    for chain in chains:
        for imported in sorted(imports[chain[-1]] - seen):
            seen.add(imported)
            if layer(imported):
                yield (*chain, imported)
            else:
                chains.append((*chain, imported))


def faults(modules: dict[Name, Module]) -> Iterator[str]:
    imports = imports_of(modules)
    for folder in sorted({name[0] for name in modules if len(name) > 1} - DEPTH.keys()):
        yield f"{folder}/ is in no layer: give it a place in LAYERS"

    for name in filter(layer, modules):
        for chain in chains_into_layers(imports, name):
            start, end = name[0], chain[-1][0]
            if start != end and DEPTH[end] <= DEPTH[start]:
                yield f"{end} is not below {start}: {show(*chain)}"

    while True:
        try:
            TopologicalSorter(imports).prepare()
            return
        except CycleError as error:
            cycle = error.args[1][::-1]
            yield f"a cycle: {show(*cycle)}"
            imports[cycle[0]].remove(cycle[1])


def main() -> None:
    modules = read(Path(sys.argv[1]))
    found = list(faults(modules))
    if found or not modules:
        sys.exit("\n".join(found) or f"{sys.argv[1]} has no Rust files")
    print(f"{len(modules)} modules import one way")


if __name__ == "__main__":
    main()
