"""Reading a proof backward: what a party must do on its way to something."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from crawler.authoring.checking.solver import Effort, Fact, Inference, Proof, Solver


class ProofSteps:
    """For each fact that was proved, the surest rule that gives it from facts proved before it."""

    def __init__(self, solver: Solver, proofs: dict[Fact, Proof]) -> None:
        self._order = {fact: number for number, fact in enumerate(proofs)}
        self._rules: dict[Fact, list[Inference]] = defaultdict(list)
        never = len(proofs)
        for rule in solver.rules:
            proved_at = self._order.get(rule.gives, 0)
            met = [pair for pair in rule.worth_of_needs() if self._order.get(pair[0], never) < proved_at]
            if sum(worth for _, worth in met) >= rule.worth_needed:
                self._rules[rule.gives].append(rule._replace(needs=tuple(need for need, _ in met)))

    def needs(self, fact: Fact) -> tuple[Fact, ...]:
        if fact not in self._rules:
            return ()
        return min(self._rules[fact], key=_effort).needs

    def backward(self, fact: Fact, stop_at: Callable[[Fact], bool] = lambda _: False) -> Iterator[Fact]:
        """The fact and all that it rests on, following the first need of each rule first."""
        seen = set()
        waiting = [fact]
        while waiting:
            step = waiting.pop()
            if step not in seen:
                seen.add(step)
                yield step
                if not stop_at(step):
                    waiting += reversed(self.needs(step))

    def forward(self, fact: Fact) -> list[Fact]:
        """The same, in the order in which a party would come to them."""
        return sorted(self.backward(fact), key=lambda step: self._order.get(step, 0))


def _effort(rule: Inference) -> Effort:
    return rule.barrier.effort if rule.barrier else Effort.SURE
