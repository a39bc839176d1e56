from functools import lru_cache

from tests.ojlib.random_inputs import LONG, raises

from ojlib.running.recursion import cache_recursive, run_recursive


def fibonacci(n):
    return n if n < 2 else (yield fibonacci(n - 1)) + (yield fibonacci(n - 2))


def fall(depth):
    if not depth:
        raise KeyError("bottom")
    yield fall(depth - 1)


def test_branching_calls():
    a, b = 0, 1
    for n in range(15):
        assert run_recursive(fibonacci(n)) == a
        a, b = b, a + b


def test_depth_and_nested_runs():
    def depth(n):
        return 1 + (yield depth(n - 1)) if n else run_recursive(fibonacci(5))

    assert run_recursive(depth(LONG)) == LONG + 5


def test_an_exception_reaches_a_caller_that_then_goes_on():
    def catch():
        try:
            yield fall(2000)
        except KeyError:
            return (yield fibonacci(6))

    assert run_recursive(catch()) == 8
    with raises(KeyError):
        run_recursive(fall(3))


def advice_for(call):
    with raises(TypeError) as caught:
        run_recursive(call)
    return str(caught.exception)


def test_lru_cache_is_told_what_to_write_and_that_works():
    def with_cache(cache):
        @cache
        def ways(n):
            return (yield ways(n - 1)) + (yield ways(n - 2)) if n > 1 else 1

        return ways

    ways = with_cache(lru_cache(None))
    assert "write `@cache_recursive`" in advice_for(ways(4))
    assert "write `@cache_recursive`" in advice_for(ways(1))
    ways = with_cache(cache_recursive)
    assert [run_recursive(ways(n)) for n in (4, 1, 4)] == [5, 1, 5]
    assert run_recursive(ways(5000)).bit_length() == 3471


def test_a_yielded_result_is_told_to_return():
    def depth(n):
        yield n and 1 + (yield depth(n - 1))

    for call in (depth(0), depth(2), 7):
        assert "write `return result`" in advice_for(call)
