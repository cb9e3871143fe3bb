"""Checks that imports go one way: in every crate, and through the server's layers.

A module imports another when it names an item defined there, by `use` or by path, through any
re-exports. Tests are left out. A file outside the layers belongs to whoever imports it, so a layer
cannot reach upwards through one.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from os.path import commonprefix
from pathlib import Path

Name = tuple[str, ...]
Imports = dict[Name, set[Name]]

# From the top down. Those on one line may not import each other.
LAYERS = [
    ["launch"],
    ["control", "doors"],
    ["tournament", "net"],
    ["class"],
    ["room", "workshop"],
    ["archive", "directions"],
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names}

# For a crate's folder, the other crates that it may not reach, however indirectly.
BANS = {
    "server": {"room": {"escape_arena", "escape_grade"}},
    "cli": {folder: {"escape_server"} for folder in ("results", "roster", "grade")},
}

# A match and the stages of its round are written in terms of each other, so they count as one file.
MATCH = """blaster catch_up decoy events expedition figures fog hunting matches modes plan round
rules standings track"""
JOINED: dict[str, dict[Name, Name]] = {"game": {(file,): ("matches",) for file in MATCH.split()}}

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
        if "tests" not in name and (name != ("main",) or not (source / "lib.rs").exists()):
            name = name[:-1] if name[-1] in ("mod", "lib", "main") else name
            modules[name] = parse(file.read_text(encoding="utf-8"))
    return modules


def home(modules: dict[Name, Module], here: Name, path: Name) -> Name:
    """The module that defines what `path` means in `here`; `here` itself for other crates' items."""
    followed = set()
    while path and (here, path[0]) not in followed:
        first, rest = path[0], path[1:]
        steps = {"crate": (), "super": here[:-1], "self": here}
        if first in steps:
            here, path = steps[first], rest
        elif (*here, first) in modules and (rest or first not in modules[here].aliases):
            here, path = (*here, first), rest
        elif first in modules[here].aliases:
            followed.add((here, first))
            path = modules[here].aliases[first] + rest
        else:
            globbed = (home(modules, here, glob) for glob in modules[here].globs if glob[0] != first)
            return next((it for it in globbed if first in modules[it].defines), here)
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


def cycles(imports: Imports) -> Iterator[str]:
    imports = {name: set(imported) for name, imported in imports.items()}
    while True:
        try:
            TopologicalSorter(imports).prepare()
            return
        except CycleError as error:
            cycle = error.args[1][::-1]
            yield f"a cycle: {show(*cycle)}"
            imports[cycle[0]].remove(cycle[1])


def between_siblings(imports: Imports, joined: dict[Name, Name]) -> Imports:
    """Each import as one between two entries of a folder. A folder may use its own files."""
    siblings: Imports = {}
    for name, imported in imports.items():
        for other in imported:
            depth = len(commonprefix([name, other])) + 1
            start, end = (joined.get(it[:depth], it[:depth]) for it in (name, other))
            if len(start) == len(end) and start != end:
                siblings.setdefault(start, set()).add(end)
    return siblings


def layer_faults(imports: Imports) -> Iterator[str]:
    for folder in sorted({name[0] for name in imports if len(name) > 1} - DEPTH.keys()):
        yield f"{folder}/ is in no layer: give it a place in LAYERS"

    for name in filter(layer, imports):
        for chain in chains_into_layers(imports, name):
            start, end = name[0], chain[-1][0]
            if start != end and DEPTH[end] <= DEPTH[start]:
                yield f"{end} is not below {start}: {show(*chain)}"


def banned(
    modules: dict[Name, Module], imports: Imports, folder: str, crates: set[str]
) -> Iterator[str]:
    reached = [name for name in modules if name[:1] == (folder,)]
    if not reached:
        yield f"there is no {folder}: take it out of BANS"
    for name in reached:
        reached.extend(sorted(imports[name] - set(reached)))
        for crate in sorted(crates & {path[0] for path in modules[name].mentions}):
            yield f"{folder} reaches {crate}, in {show(name)}"


def faults(crate: str, modules: dict[Name, Module]) -> Iterator[str]:
    imports = imports_of(modules)
    if crate == "server":
        yield from layer_faults(imports)
        yield from cycles(imports)
    yield from cycles(between_siblings(imports, JOINED.get(crate, {})))
    for folder, crates in BANS.get(crate, {}).items():
        yield from banned(modules, imports, folder, crates)


def main() -> None:
    found = []
    for source in map(Path, sys.argv[1:]):
        modules = read(source)
        own = faults(source.parent.name, modules) if modules else ["it has no Rust files"]
        found += [f"{source}: {fault}" for fault in own]
    if found:
        sys.exit("\n".join(found))
    print(f"{len(sys.argv) - 1} crates import one way")


if __name__ == "__main__":
    main()
