from checking import checker, require, rows


@checker
def check(given, output, best):
    n = given[0]
    require(output.take() == best, f"the least cost is {best}")
    columns = output.take_many(n, range(n))
    require(len(set(columns)) == n, "a column is used twice")
    total = sum(row[column] for row, column in zip(rows(given[1:], n), columns))
    require(total == best, f"the columns cost {total}")
