"""A bundle made for PyPy may be run on CPython, so its `IS_PYPY` sides are tested here.

The other way round only `decimal` differs, which test_convolution.py covers.
"""

import sys
from importlib import import_module

import pytest

PACKAGES = ("ojlib.numbers.", "ojlib.linear.", "ojlib.polynomials.")
SUITES = [
    "linear.test_elimination",
    "linear.test_xor_basis",
    "numbers.test_bitwise_convolution",
    "numbers.test_chinese_remainder",
    "numbers.test_convolution",
    "numbers.test_determinant",
    "numbers.test_euclid",
    "numbers.test_matrices",
    "numbers.test_primality",
    "numbers.test_prime_counting",
    "numbers.test_subset_sums",
    "numbers.test_totients",
    "polynomials.test_berlekamp_massey",
    "polynomials.test_bostan_mori",
    "polynomials.test_cyclic",
    "polynomials.test_interpolation",
    "polynomials.test_samples",
    "polynomials.test_series",
]


@pytest.mark.parametrize("suite", SUITES)
def test_a_suite_passes_on_pypys_side(suite, monkeypatch):
    members = vars(import_module(f"tests.ojlib.{suite}"))
    for name, module in list(sys.modules.items()):
        if name.startswith(PACKAGES) and hasattr(module, "IS_PYPY"):
            monkeypatch.setattr(module, "IS_PYPY", True)
    tests = [test for name, test in members.items() if name.startswith("test_")]
    assert tests
    for test in tests:
        test()
