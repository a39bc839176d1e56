# main
# Limits: 0.5 s, 64 MiB


# --- plain ---


class Tree:
    def kind(self):
        return "plain"


# --- weighted ---


class weighted_Tree(Tree):
    def kind(self):
        return "weighted+" + super().kind()


weighted_Tree.__name__ = weighted_Tree.__qualname__ = "Tree"


# --- solution ---

print(Tree().kind(), weighted_Tree().kind(), issubclass(weighted_Tree, Tree))
