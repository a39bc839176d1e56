from text_inputs import fibonacci_word, random_text

N = 500_000


def worst_cases():
    yield "random", random_text(N) + "\n"
    yield "fibonacci", fibonacci_word(N) + "\n"
    yield "one letter", "a" * N + "\n"
