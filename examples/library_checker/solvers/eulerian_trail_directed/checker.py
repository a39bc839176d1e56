from trail_checking import trail_checker

check = trail_checker(directed=True)
