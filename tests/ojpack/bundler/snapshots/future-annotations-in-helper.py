# main
# Limits: 0.5 s, 64 MiB


# --- node ---


class Node:
    def link(self, other: "Node") -> "list[Node] | None":
        return "linked"


# --- solution ---


def f(x: int):
    pass


print(Node().link(Node()), f.__annotations__)
