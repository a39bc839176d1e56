"""Each node keeps its minimum and what was added to all of it. O(n + q log n)."""

from ojlib import RangeAddMin, read_columns, read_ints, scan_ints, write_lines

n, count = read_ints()
tree = RangeAddMin(scan_ints(n))
answers = []
for kind, start, stop, amount in zip(*read_columns(count, 4, fill=0)):
    if kind == 0:
        tree.add(start, stop, amount)
    else:
        answers.append(tree.query(start, stop))
write_lines(answers)
