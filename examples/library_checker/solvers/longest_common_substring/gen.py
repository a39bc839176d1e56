from text_inputs import fibonacci_word, random_text

N = 500_000


def worst_cases():
    text = random_text(N)
    yield "random with a long match", f"{text}\n{text[N // 2 :]}{text[: N // 2]}\n"
    yield "fibonacci", f"{fibonacci_word(N)}\n{fibonacci_word(N)[::-1]}\n"
