"""From a question to a file: the functions behind `edra report`.

The file is opened first, so that a bad path is refused before the slow work.
"""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Unpack

from edra_core import InputError
from edra_core.formats import Reading, read_data
from edra_core.formats.arguments import Start, Value, starting_values
from edra_core.formats.given import Sources, sources_of
from edra_core.running.problem import Setting
from edra_core.support.files import Output, check_outputs, whole_file, write
from edra_core.support.outputs import HTML
from proofs.audit import Audit, audit
from proofs.audit.budget import Progress
from proofs.audit.convergence.search import Rules
from proofs.audit.typology import Typology, find_typology
from proofs.report.data import data_page, typology_page
from proofs.report.suite import own_page, suite_page
from proofs.suite.verification import Verification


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
    rules: Rules = None,
    start: Start = None,
    values: Iterable[tuple[str, Value]] = (),
    losers: str | None = None,
    given: Sources = (),
    fixed: bool = True,
    budget: float = 10,
    force: bool = False,
    progress: Progress = lambda what, done, total: None,
    **reading: Unpack[Reading],
) -> Audit | Typology:
    """Read and audit data, and write the report. The page names files, but not their folders.

    Tableaux with no winners get their typology alone, unless something is asked of a learner.
    """
    if not isinstance(source, str | os.PathLike):
        raise InputError("report_data takes a file; for data in hand, use data_page(audit(data))")
    winners, given = reading.get("winners"), sources_of(given)
    check_outputs([Output("--out", out, HTML)], inputs=[source, winners, *given], force=force)
    data = read_data(source, **reading)
    options = [
        ("--winners", winners and (Path(winners).name if os.path.exists(winners) else winners)),
        *((f"--{name}", reading.get(name)) for name in ("grammar", "sheet", "positive")),
        *(("--ignore", column) for column in reading.get("ignore", ())),
    ]
    words = [word for option, value in options if value for word in (option, str(value))]
    if not (data.has_ercs or rules or values or losers) and start is None:
        languages = find_typology(data, given=given, fixed=fixed, progress=progress)
        page = typology_page(languages, name=Path(source).name, options=words)
        write(Path(out), HTML, page, force=force)
        return languages
    first = starting_values(data, start, values)
    setting: Setting = {"start": first, "losers": losers, "given": given, "fixed": fixed}
    words += ["--budget", f"{budget:g}"]
    with whole_file(Path(out), HTML, force=force) as stream:
        found = audit(data, rules=rules, budget=budget, progress=progress, **setting)
        progress("drawing the page", 0, 1)
        stream.write(data_page(found, name=Path(source).name, options=words))
    return found
