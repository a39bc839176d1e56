"""Number theory, transforms, convolutions and matrix products."""
