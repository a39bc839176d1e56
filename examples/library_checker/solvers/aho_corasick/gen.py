from text_inputs import fibonacci_word, random_text

LENGTH = 10**6


def as_words(text, size):
    words = [text[start : start + size] for start in range(0, len(text), size)]
    return f"{len(words)}\n" + "\n".join(words) + "\n"


def worst_cases():
    yield "short words", as_words(random_text(LENGTH), 20)
    yield "binary words", as_words(random_text(LENGTH, "ab"), 1000)
    yield "one word", as_words(fibonacci_word(LENGTH), LENGTH)
