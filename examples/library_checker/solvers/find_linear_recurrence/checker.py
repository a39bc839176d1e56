from operator import mul

from checking import checker, require

MOD = 998244353


@checker
def check(given, output, order):
    terms = given[1:]
    require(output.take() == order, f"the least order is {order}")
    oldest_first = output.take_many(order, range(MOD))[::-1]
    for i in range(order, len(terms)):
        total = sum(map(mul, oldest_first, terms[i - order : i]))
        require(total % MOD == terms[i], f"the recurrence misses term {i}")
