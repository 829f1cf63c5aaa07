"""What `simulate` returns, as values, as JSON and in words."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from statistics import fmean
from typing import final

from edra_core.simulation.curves import Curve, accuracy_curves, value_curves
from edra_core.simulation.experiment import Experiment
from edra_core.simulation.sample import Prediction, Progress, Sample, silent
from edra_core.support.phrases import counted, listed
from proofs.simulation.bound import Bound


@final
@dataclass(frozen=True, repr=False)
class Simulation:
    """A sample of runs. `written` has a sentence for each file."""

    sample: Sample = field(compare=False)
    outputs: tuple[Prediction, ...]
    bound: Bound
    written: tuple[str, ...] = field(default=(), compare=False)

    @property
    def experiment(self) -> Experiment:
        return self.sample.experiment

    @cached_property
    def errors(self) -> list[int]:
        """Of each run."""
        return list(map(int, self.sample.errors))

    @property
    def errors_mean(self) -> float:
        return fmean(self.errors)

    @property
    def errors_bound(self) -> Fraction | None:
        """A proved bound on the expected errors of a run. `bound.words` says why there is none."""
        return self.bound.errors

    @property
    def values(self) -> dict[str, float]:
        """The mean final values by name, in column order."""
        return {curve.name: curve.mean[-1] for curve in self.value_curves()}

    @property
    def misses(self) -> list[float]:
        """How far each prediction is from its observed share."""
        return [abs(x.predicted - x.observed) for x in self.outputs if x.observed is not None]

    def value_curves(self) -> list[Curve]:
        """One a constraint."""
        return value_curves(self.sample)

    def accuracy_curves(self, progress: Progress = silent) -> list[Curve]:
        """One for each input that has an attested form."""
        attested = [i for i, one in enumerate(self.experiment.data.tableaux) if one.attested]
        return accuracy_curves(self.sample, attested, progress)

    @property
    def heading(self) -> str:
        runs = f"{counted(len(self.errors), 'run')}, seed {self.sample.seed}"
        return f"{self.experiment.description}\nA sample, not a proof: {runs}."

    @property
    def ending(self) -> str:
        if len(errors := self.errors) == 1:
            return f"Errors: {errors[0]:,}."
        return f"Errors: mean {self.errors_mean:,.1f}, least {min(errors):,}, most {max(errors):,}."

    def fields(self) -> dict[str, object]:
        """The JSON keys. Exact numbers other than counts are strings."""
        experiment, curves = self.experiment, self.value_curves()
        return {
            "sample": True,
            **experiment.fields(),
            "runs": len(self.errors),
            "seed": self.sample.seed,
            "errors_mean": self.errors_mean,
            "errors_least": min(self.errors),
            "errors_most": max(self.errors),
            "errors_bound": None if self.errors_bound is None else str(self.errors_bound),
            "errors_bound_note": self.bound.words,
            "constraints": list(experiment.data.constraints),
            "values": [curve.mean[-1] for curve in curves],
            "deviations": [curve.deviation[-1] for curve in curves],
            "outputs": [one._asdict() for one in self.outputs],
            "notes": list(experiment.notes),
        }

    def __repr__(self) -> str:
        ranked = sorted(self.values.items(), key=lambda pair: -pair[1])
        lines = [*self.heading.splitlines(), self.ending, self.bound.words]
        lines.append("Values: " + listed([f"{name} = {x:z.2f}" for name, x in ranked], most=10))
        if self.misses:
            lines.append(f"Each prediction is within {max(self.misses):.3f} of its observed share.")
        return "<Simulation: " + "\n  ".join(lines) + ">"
