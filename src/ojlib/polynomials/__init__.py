"""Polynomials and power series, as lists of coefficients with the lowest first."""
