"""Number theory, polynomials and matrices."""
