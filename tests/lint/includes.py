"""Fails on an include cycle between folders, or on one of more than three modules inside a folder.

A module is x.c with x.h. A cycle is a set in which each member reaches every other by includes.
"""

import os
import re
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TREES = ("server", "api", "cli")
MOST_MODULES_IN_A_CYCLE = 3
INCLUDE = re.compile(r'^\s*#\s*include\s+"([^"]+)"', re.MULTILINE)


def resolve(source, name, files):
    """The header beside the source or, of several with that name, the nearest in the tree."""
    beside = Path(os.path.normpath(source.parent / name))
    if beside in files:
        return beside
    candidates = [path for path in files if path.as_posix().endswith("/" + name)]
    return max(
        candidates, key=lambda path: len(os.path.commonprefix([path.parts, source.parts])), default=None
    )


def read_includes(root):
    files = [path.relative_to(root) for tree in TREES for path in sorted((root / tree).rglob("*.[ch]"))]
    for source in files:
        for name in INCLUDE.findall((root / source).read_text()):
            if ".." in Path(name).parts:
                sys.exit(f'{source} includes "{name}": a path with ".." gets around the layers of the build')
            header = resolve(source, name, files)
            if not header:
                sys.exit(f'{source} includes "{name}", which is in none of {", ".join(TREES)}')
            yield source, header


def reachable(graph, start):
    found, unvisited = set(), [start]
    while unvisited:
        fresh = graph.get(unvisited.pop(), {}).keys() - found
        found |= fresh
        unvisited += fresh
    return found


def cycles(includes, group_of):
    """Groups the files, and gives each cycle of groups as its members and one include for each edge."""
    graph = defaultdict(dict)
    for source, header in includes:
        if group_of(source) != group_of(header):
            graph[group_of(source)].setdefault(group_of(header), (source, header))
    reach = {group: reachable(graph, group) for group in graph}
    found = {
        tuple(sorted(other for other in reach[group] if group in reach.get(other, ()))) for group in graph
    }
    for members in sorted(found - {()}):
        yield members, [graph[one][other] for one in members for other in members if other in graph[one]]


def faults(includes):
    for folders, edges in cycles(includes, lambda path: path.parent):
        yield f"The folders {', '.join(map(str, folders))} include each other:", edges
    inside = [(source, header) for source, header in includes if source.parent == header.parent]
    for modules, edges in cycles(inside, lambda path: path.with_suffix("")):
        if len(modules) > MOST_MODULES_IN_A_CYCLE:
            names = ", ".join(module.name for module in modules)
            yield f"In {modules[0].parent}, {len(modules)} modules include each other ({names}):", edges


def main(root=ROOT):
    found = list(faults(list(read_includes(Path(root)))))
    for heading, edges in found:
        print(heading)
        for source, header in edges:
            print(f"  {source} includes {header}")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
