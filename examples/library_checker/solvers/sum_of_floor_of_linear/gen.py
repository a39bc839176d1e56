from number_inputs import lines, random_numbers


def worst_cases():
    # Neighbouring Fibonacci numbers give Euclid's method the most steps.
    intercepts = random_numbers(100_000, stop=701408733)
    cases = [(10**9, 701408733, 433494437, b) for b in intercepts]
    yield "fibonacci", lines([len(cases)], *cases)
