"""All the methods at work on one rule."""

from typing import final

from proofs.audit.budget import Job
from proofs.audit.convergence.findings import Findings
from proofs.audit.convergence.methods.beam import Beam
from proofs.audit.convergence.methods.ceilings import Ceilings
from proofs.audit.convergence.methods.exhaustion import Graph
from proofs.audit.convergence.methods.fair import FairOrders
from proofs.audit.convergence.methods.multipliers import Multipliers
from proofs.audit.convergence.methods.walks import Walks
from proofs.audit.convergence.results import RuleAudit

METHODS = (Graph, Walks, Multipliers, FairOrders, Ceilings, Beam)


@final
class Inquiry:
    def __init__(self, found: Findings, memory: int) -> None:
        self.found = found
        self._methods = [method(found, memory) for method in METHODS]
        self._jobs = [
            Job(f"{found.rule.name}: {method.activity}", method.search())
            for method in self._methods
        ]

    @property
    def decided(self) -> bool:
        return self.found.decided and self.found.fair_decided

    def wanted(self) -> list[Job]:
        wanted = []
        for method, job in zip(self._methods, self._jobs, strict=True):
            if not job.finished and method.wanted():
                job.share = method.share
                wanted.append(job)
        return wanted

    def result(self) -> RuleAudit:
        tried = (line for method in self._methods for line in method.tried())
        return self.found.result(("no theorem applies", *tried))
