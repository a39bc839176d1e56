from checking import checker, require, rows


@checker
def check(given, output, _):
    for value, prime in rows(given[1:], 2):
        root = output.take(range(-1, prime))
        if root == -1:
            # Euler's criterion
            has_none = prime > 2 and pow(value, prime // 2, prime) == prime - 1
            require(has_none, f"{value} has a root modulo {prime}")
        else:
            require(root * root % prime == value, f"{root} is no root of {value}")
