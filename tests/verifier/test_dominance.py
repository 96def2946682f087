from random import Random

import irtext
from irtext.verifier.dominance import Dominance


def reachable(edges, without):
    seen, pending = set(), [0]
    while pending:
        if (block := pending.pop()) not in seen and block != without:
            seen.add(block)
            pending += edges[block]
    return seen


def test_a_block_dominates_those_that_cannot_be_reached_without_it():
    random = Random(0)
    for _ in range(60):
        edges = [random.choices(range(1, 12), k=random.randint(1, 3)) for _ in range(12)]
        blocks = "".join(
            f'^b{n}: %v{n} = "my.br"()[{", ".join(f"^b{to}" for to in targets)}] : () -> i1\n'
            for n, targets in enumerate(edges)
        )
        module = irtext.parse(f'"my.f"() ({{{blocks}}}) : () -> ()', allow_unregistered=True)
        branches = list(module.walk())[2:]
        dominance = Dominance()
        for n, definer in enumerate(branches):
            bypassed = reachable(edges, without=n)
            for m in reachable(edges, without=None) - {n}:
                assert dominance.allows(definer.result, branches[m]) == (m not in bypassed)
