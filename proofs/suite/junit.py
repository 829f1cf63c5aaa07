"""Results as JUnit XML, which most CI services display."""

import re
from pathlib import Path
from xml.etree import ElementTree

from edra_core.support.files import whole_file
from edra_core.support.outputs import JUNIT
from proofs.suite.text import change_text, claim_text
from proofs.suite.verification import Verification


def write_junit(verification: Verification, path: Path | str, *, force: bool = False) -> None:
    """One test case a claim. A finding is a failure, and an undecided claim is an error."""
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(root, "testsuite", name="edra")
    results = {result.id: result for result in verification.claims}
    for id in dict.fromkeys([*results, *(change.id for change in verification.findings)]):
        result = results.get(id)
        seconds = f"{result.seconds if result else 0:.3f}"
        case = ElementTree.SubElement(suite, "testcase", classname="edra", name=id, time=seconds)
        texts = [change_text(change) for change in verification.findings if change.id == id]
        tag, message = "failure", "not as locked"
        if result and not result.ok:
            tag = "error" if result.verdict == "undecided" and not texts else "failure"
            message = f"{result.verdict}, but expected {result.expected}"
            texts.append(claim_text(result))
        if texts:
            ElementTree.SubElement(case, tag, message=message).text = "\n\n".join(texts)
    for key, query in (("tests", "testcase"), ("failures", "*/failure"), ("errors", "*/error")):
        suite.set(key, str(len(suite.findall(query))))
    ElementTree.indent(root)
    text = ElementTree.tostring(root, encoding="unicode")
    with whole_file(Path(path), JUNIT, force=force) as stream:
        stream.write('<?xml version="1.0" encoding="utf-8"?>\n')
        stream.write(
            re.sub("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text) + "\n"
        )
