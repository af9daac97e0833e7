"""The order in which plugins are set up."""

from collections.abc import Mapping

from wildrock.plugins.info import PluginInfo

_Graph = dict[str, set[str]]


def load_order(infos: Mapping[str, PluginInfo]) -> tuple[list[str], dict[str, list[str]]]:
    """Dependencies first, and otherwise by name. Also the circle of each one that is in a circle.

    A wish, which is `soft_depends` or `load_before`, is dropped if it would close a circle.
    """
    after = {name: set(infos[name].depends) & infos.keys() for name in sorted(infos)}
    circles = {name: way for name in after if (way := _way(after, name, name))}
    for name in circles:
        after[name].clear()
    for name in after:
        wishes = [(name, other) for other in infos[name].soft_depends]
        wishes += [(other, name) for other in infos[name].load_before]
        for later, earlier in wishes:
            known = later in after and earlier in after and later != earlier
            if known and not _way(after, earlier, later):
                after[later].add(earlier)
    order: list[str] = []
    while after:
        name = next(name for name, earlier in after.items() if earlier.isdisjoint(after))
        order.append(name)
        del after[name]
    return order, circles


def _way(graph: _Graph, start: str, end: str) -> list[str]:
    """The shortest way of at least one step, or an empty list."""
    ways, seen = [[start]], {start}
    for way in ways:
        for step in sorted(graph[way[-1]]):
            if step == end:
                return [*way, step]
            if step not in seen:
                seen.add(step)
                ways.append([*way, step])
    return []
