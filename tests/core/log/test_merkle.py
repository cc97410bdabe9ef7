import json
from hashlib import sha256

from tests.support.outside import shared
from warband_core.log.merkle import Tree, leaf_hash


def naive_root(leaves):
    if len(leaves) < 2:
        return sha256(b"\0" + leaves[0] if leaves else b"").digest()
    split = 1 << (len(leaves) - 1).bit_length() - 1
    return sha256(b"\1" + naive_root(leaves[:split]) + naive_root(leaves[split:])).digest()


def test_the_tree_agrees_with_the_recursive_definition_at_every_size():
    leaves = [str(number).encode() for number in range(300)]
    roots, tree = [naive_root(leaves[:size]) for size in range(301)], Tree()
    for size, leaf in enumerate(leaves, 1):
        assert tree.root_with(leaf) == roots[size]
        tree.append(leaf)
        assert [tree.root(earlier) for earlier in range(size + 1)] == roots[: size + 1]


def test_the_rfc_6962_vectors():
    vectors = json.loads(shared("data/audit/rfc6962_roots.json").read_bytes())
    leaves, tree = [bytes.fromhex(leaf) for leaf in vectors["leaves_hex"]], Tree()
    for leaf in leaves:
        tree.append(leaf)
    assert [leaf_hash(leaf).hex() for leaf in leaves] == vectors["leaf_hashes_hex"]
    assert [tree.root(size).hex() for size in range(9)] == vectors["roots_by_size_hex"]
