from point_inputs import as_cases, on_a_circle, scattered

N = 500_000


def worst_cases():
    yield "circle", as_cases(on_a_circle(N), N)
    yield "many cases", as_cases(scattered(N), 5)
