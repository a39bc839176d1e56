from itertools import product

from tests.ojlib.random_inputs import MIXED_KEYS, crafted_keys

from ojlib.running.salting import random_salt, salted, unsalted


def test_stand_ins_are_equal_just_when_keys_are():
    salt = random_salt()
    for a, b in product(MIXED_KEYS, repeat=2):
        assert (salted(a, salt) == salted(b, salt)) == (a == b)
        assert unsalted(salted(a, salt), salt) == a


def test_crafted_keys_get_hashes_that_differ_and_depend_on_the_salt():
    for keys in crafted_keys(1000):
        hashes = [hash(salted(key, 0x123456789ABCDEF)) for key in keys]
        assert len(set(hashes)) == len(keys)
        others = [hash(salted(key, 0xFEDCBA987654321)) for key in keys]
        assert all(a != b for a, b in zip(hashes, others))


def test_salts_vary():
    assert len({random_salt() for _ in range(10)}) == 10
