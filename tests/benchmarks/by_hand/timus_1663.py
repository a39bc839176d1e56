"""The solver of Timus 1663 with every helper written in line, for speed alone."""

import sys


def main():
    populations = list(map(int, sys.stdin.buffer.read().split()))
    groups = {}
    for city in sorted(range(1, len(populations)), key=populations.__getitem__):
        groups.setdefault(1000 // populations[city], []).append(city)
    stops = [s for group in groups.values() for s in (group[:-1], group[-1:]) if s]
    n = len(stops)
    p = [populations[stop[0]] for stop in stops]
    q = [1000 // x for x in p]
    up = climb = q[0] * p[1]
    down = fall = q[1] * p[0]
    up_from, down_from = [0] * n, [0] * n
    ups, downs = [], []
    up_at = down_at = 0
    low = float("-inf")
    for i in range(n - 2):
        j = i + 2
        slope, intercept = q[i], down - fall
        while ups:
            start, m, c, _ = ups[-1]
            if slope < m:
                crossing = (intercept - c) // (m - slope)
                if crossing > start:
                    ups.append((crossing, slope, intercept, i))
                    break
            elif intercept >= c:
                break
            ups.pop()
        else:
            ups.append((low, slope, intercept, i))
        slope, intercept = -p[i], up - climb
        while downs:
            start, m, c, _ = downs[-1]
            if slope < m:
                crossing = (intercept - c) // (m - slope)
                if crossing > start:
                    downs.append((crossing, slope, intercept, i))
                    break
            elif intercept >= c:
                break
            downs.pop()
        else:
            downs.append((low, slope, intercept, i))
        x, last = p[j], len(ups) - 1
        if up_at >= last:
            up_at = last - 1 if last else 0
        while up_at < last and ups[up_at + 1][0] < x:
            up_at += 1
        _, m, c, up_from[j] = ups[up_at]
        up = fall + m * x + c
        y, last = -q[j], len(downs) - 1
        if down_at >= last:
            down_at = last - 1 if last else 0
        while down_at < last and downs[down_at + 1][0] < y:
            down_at += 1
        _, m, c, down_from[j] = downs[down_at]
        down = climb + m * y + c
        climb += q[i + 1] * x
        fall -= y * p[i + 1]
    way_up, way_down = [], []
    j = n - 1
    going_up = up + q[j] * p[j - 1] < down + q[j - 1] * p[j]
    while j > 1:
        i = up_from[j] if going_up else down_from[j]
        (way_down if going_up else way_up).extend(stops[j - 1 : i : -1])
        j, going_up = i + 1, not going_up
    tour = stops[0]
    for stop in (*way_up[::-1], stops[-1], *way_down):
        tour += stop
    home = tour.index(1)
    print("%d " * len(tour) % (*tour[home:], *tour[:home]))


main()
