from checking import checker, require


@checker
def check(given, output, best):
    values = given[1:]
    require(output.take() == best, f"the longest has {best} values")
    indices = output.take_many(best, range(len(values)))
    for i, j in zip(indices, indices[1:]):
        require(i < j and values[i] < values[j], f"{i} can't come before {j}")
