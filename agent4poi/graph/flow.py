"""Nodes and the edges between them, in a form that a configuration can edit."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from itertools import pairwise
from typing import Any, Self

from langgraph.graph import END, START, StateGraph

Node = Callable[..., Any]
"""Takes the state and LangGraph's runtime, and returns an update."""


class Flow:
    """Each node leads to one other, apart from the one that branches."""

    def __init__(self) -> None:
        self.nodes: dict[str, Node] = {}
        self.following: dict[str, str] = {}
        self.parallel: list[str] = []
        """The nodes that run side by side."""

    def chain(self, *nodes: Node | str) -> None:
        self.following |= pairwise(map(self._named, nodes))

    def join(self, nodes: Sequence[Node], into: Node | str) -> None:
        self.parallel = [*map(self._named, nodes)]
        self.following |= dict.fromkeys(self.parallel, self._named(into))

    def branch(self, node: Node, by: Node, to: Mapping[str, Node | Sequence[Node]]) -> None:
        """`by` gives a key of `to`, in which a list stands for the nodes that run side by side."""
        self.fork, self._by = self._named(node), by
        self._routes = {key: self._named(n) if callable(n) else None for key, n in to.items()}

    def line(self, first: str) -> tuple[str, ...]:
        """The nodes from that one up to the branch or the end."""
        return () if first in (self.fork, END) else (first, *self.line(self.following[first]))

    def copy(self) -> Self:
        other = copy(self)
        other.nodes, other.following = dict(self.nodes), dict(self.following)
        other.parallel = list(self.parallel)
        return other

    def insert(self, name: str, node: Node, after: str) -> None:
        self.nodes[name] = node
        self.following |= {name: self.following[after], after: name}

    def insert_parallel(self, name: str, node: Node) -> None:
        self.nodes[name], self.following[name] = node, self.following[self.parallel[0]]
        self.parallel.append(name)

    def remove(self, name: str) -> None:
        del self.nodes[name]
        then = self.following.pop(name)
        self.following = {a: then if b == name else b for a, b in self.following.items()}
        self.parallel = [other for other in self.parallel if other != name]

    def add_to(
        self,
        graph: StateGraph[Any, Any, Any, Any],
        wrapped: Callable[[str, Node], Node],
        first: str | None = None,
        before: str = END,
    ) -> None:
        """Adds the part that begins at `first`, and ends where it would reach `before`."""

        def reached(name: str) -> str:
            if name != before and name != END and name not in graph.nodes:
                graph.add_node(name, wrapped(name, self.nodes[name]))
                if name == self.fork:
                    branch()
                elif name not in self.parallel:
                    graph.add_edge(name, reached(self.following[name]))
            return END if name == before else name

        def branch() -> None:
            routes = {
                key: [*map(reached, [name] if name else self.parallel)]
                for key, name in self._routes.items()
            }
            graph.add_edge(self.parallel, reached(self.following[self.parallel[0]]))
            targets = [name for names in routes.values() for name in names]
            graph.add_conditional_edges(self.fork, lambda state: routes[self._by(state)], targets)

        graph.add_edge(START, reached(first or self.following[START]))

    def _named(self, node: Node | str) -> str:
        """A node is named after its function."""
        if isinstance(node, str):
            return node
        self.nodes[node.__name__] = node
        return node.__name__
