"""A bundle may keep the `IS_PYPY` side of the other implementation: it stays right."""

import sys
from contextlib import ExitStack
from importlib import import_module
from unittest.mock import patch

PACKAGES = ("ojlib.numbers.", "ojlib.linear.", "ojlib.polynomials.")


def run_on_the_other_side(*names):
    suites = [import_module(f"tests.ojlib.{name}") for name in names]
    other_side = sys.implementation.name != "pypy"
    with ExitStack() as stack:
        for name, module in list(sys.modules.items()):
            if name.startswith(PACKAGES) and hasattr(module, "IS_PYPY"):
                stack.enter_context(patch.object(module, "IS_PYPY", other_side))
        for suite in suites:
            for name, test in vars(suite).items():
                if name.startswith("test_"):
                    test()


def test_number_theory():
    run_on_the_other_side("numbers.test_euclid", "numbers.test_chinese_remainder")
    run_on_the_other_side("numbers.test_primality", "numbers.test_prime_counting")
    run_on_the_other_side("numbers.test_totients")


def test_transforms():
    run_on_the_other_side("numbers.test_convolution", "numbers.test_subset_sums")
    run_on_the_other_side("numbers.test_bitwise_convolution")


def test_matrices():
    run_on_the_other_side("numbers.test_matrices", "numbers.test_determinant")
    run_on_the_other_side("linear.test_elimination", "linear.test_xor_basis")


def test_polynomials():
    names = ["series", "interpolation", "samples", "bostan_mori"]
    run_on_the_other_side(*(f"polynomials.test_{name}" for name in names))
