"""Count each path at the first centroid on it. O(n log^2 n).

There, its halves lie in different branches, so convolving the branches' counts of
depths gives the lengths. Taking the shallowest branch first keeps every product no
longer than twice the new branch.
"""

from ojlib import CentroidTree, Graph, convolve, read_int, read_tree, write_ints


def solve(tree: Graph) -> list:
    pairs = [0] * len(tree)
    centroids = CentroidTree(tree)
    for centroid in centroids.order:
        earlier = [1]
        branches = [depths for _, depths in centroids.branches(centroid)]
        for depths in sorted(branches, key=lambda depths: depths[-1]):
            counts = [0] * (depths[-1] + 1)
            for depth in depths:
                counts[depth] += 1
            for length, count in enumerate(convolve(earlier, counts)):
                pairs[length] += count
            for depth, count in enumerate(earlier):
                counts[depth] += count
            earlier = counts
    return pairs[1:]


def main() -> None:
    write_ints(solve(read_tree(read_int(), first=0)))


if __name__ == "__main__":
    main()
