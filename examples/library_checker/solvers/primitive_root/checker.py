from checking import checker, require

from ojlib import prime_factors


@checker
def check(given, output, _):
    for prime in given[1:]:
        root = output.take(range(1, prime))
        for factor in prime_factors(prime - 1):
            power = pow(root, (prime - 1) // factor, prime)
            require(power != 1, f"{root} doesn't generate the group modulo {prime}")
