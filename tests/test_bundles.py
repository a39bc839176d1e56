"""Every bundle in build/, on its samples and worst cases, within its limits."""

from ojpack.testing import bundle_test
from tests.interpreters import ALL_PYTHONS

test_bundles = bundle_test(__file__, ALL_PYTHONS)
