"""Self-contained HTML reports; see docs/report.md.

`report_suite` and `report_data` do what `edra report` does. `suite_page` and `data_page` turn
results that you already have into HTML.
"""

from proofs.report.data import data_page
from proofs.report.suite import suite_page
from proofs.report.writing import report_data, report_suite

__all__ = ["data_page", "report_data", "report_suite", "suite_page"]
