"""From a question to a file: the functions behind `edra report`.

The file is opened first, so that a bad path is refused before the slow work.
"""

import os
from collections.abc import Iterable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Unpack

from edra_core import Rule
from edra_core.formats import Reading, read_data
from edra_core.support.files import Output, check_outputs, whole_file
from edra_core.support.outputs import HTML
from proofs.audit import Audit, audit
from proofs.audit.budget import Progress
from proofs.report.data import data_page
from proofs.report.suite import own_page, suite_page
from proofs.suite.results import Verification


def report_suite(
    out: Path | str,
    *,
    claims: Path | str | Iterable[Path | str] | None = None,
    force: bool = False,
    progress: Progress = lambda what, done, total: None,
) -> Verification:
    """Verify the suite or files of claims, try each without each hypothesis, and write it up."""
    from proofs.suite.runner import verify

    files = [Path(x) for x in ([claims] if isinstance(claims, Path | str) else claims or ())]
    check_outputs([Output("--out", out, HTML)], inputs=files, force=force)
    with whole_file(Path(out), HTML, force=force) as stream:
        found = verify(claims=None if claims is None else files, hypotheses=True, progress=progress)
        progress("drawing the page", 0, 1)
        stream.write(suite_page(found) if claims is None else own_page(found, files))
    return found


def report_data(
    source: Path | str,
    out: Path | str,
    *,
    rules: Iterable[Rule] | None = None,
    start: Sequence[Fraction | int] | None = None,
    budget: float = 10,
    force: bool = False,
    progress: Progress = lambda what, done, total: None,
    **reading: Unpack[Reading],
) -> Audit:
    """Read and audit data, and write the report. The page names files, but not their folders."""
    winners = reading.get("winners")
    check_outputs([Output("--out", out, HTML)], inputs=[source, winners], force=force)
    data = read_data(source, **reading)
    options = [
        ("--winners", winners and (Path(winners).name if os.path.exists(winners) else winners)),
        *((f"--{name}", reading.get(name)) for name in ("grammar", "sheet", "positive")),
        *(("--ignore", column) for column in reading.get("ignore", ())),
        ("--budget", f"{budget:g}"),
    ]
    given = [word for option, value in options if value for word in (option, str(value))]
    with whole_file(Path(out), HTML, force=force) as stream:
        found = audit(data, rules=rules, start=start, budget=budget, progress=progress)
        progress("drawing the page", 0, 1)
        stream.write(data_page(found, name=Path(source).name, options=given))
    return found
