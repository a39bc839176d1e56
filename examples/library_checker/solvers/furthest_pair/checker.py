from pair_checking import check_pairs


def check(given, output, answer):
    return check_pairs(given, output, answer)
