"""The kinds of file that edra writes, and the shapes of those that have no seal.

A shape is of the whole file, so that a user's file that holds one of ours does not have it. Those
of formats with comments are what releases before 0.3 wrote, and do not follow today's templates.
"""

import json
import re
from collections.abc import Callable
from hashlib import sha256

from edra_core.support.files import Kind


def shape(pattern: str) -> Callable[[str], object]:
    """For a `Kind`. It is given the text with no byte-order mark, and with Unix line ends."""
    return lambda text: re.fullmatch(pattern, text)


def _json(name: str) -> Callable[[str], object]:
    def has_format(text: str) -> bool:
        try:
            document = json.loads(text)
        except (ValueError, RecursionError):
            return False
        return isinstance(document, dict) and document.get("format") == name

    return has_format


def _unsealed_latex(text: str) -> bool:
    """Our preamble to the letter, and then no comment, command, heading or paragraph but ours."""
    preamble, _, body = text.partition("\\begin{document}\n")
    commands = (
        r"section\*\{The (conflict|rankings|arguments|required rankings)\}"
        r"|(begin|end)\{(center|tikzpicture|tableau|document)\}|[^a-zA-Z]"
        r"|(raggedright|needglyph|hline|cline|rotatebox|hand|prefers|draw|node|strut|small|par"
        r"|argument|pagebreak|bigskip|dominates|codepoint|text(backslash|ascii[a-z]+))\b"
    )
    openings = (
        r"$|\\|.*\\\\$|\{\\small |.* \\dominates\{\} .*[^.]$|\d+ of \d+ follows?\.$"
        r"|The (data are (in)?consistent|grammar's fixed|(given|required) rankings)"
        r"|(Given|Needed|Not needed|They do not ensure|Too large for a tableau): "
        r"|Every constraint is needed|Indeed the opposite follows|A tableau has the constraints"
        r"|A line is solid if|W marks a constraint"
    )
    return (
        sha256(preamble.encode()).hexdigest().startswith("08ed5ea07fcfe3e7")
        and body.endswith("\\end{document}\n")
        and not re.search(r"[\\%]", re.sub(rf"\\({commands})", "", body))
        and all(re.match(openings, line) for line in body.split("\n"))
    )


_XML_COMMENT = "<!-- {} -->"
CELL = r'(?:"(?:[^"]|"")*+"|[^,"\n]*+)'
_VALUES = r"(?:,[-/\d]++)++\n"

CERTIFICATE = Kind("certificate", shape=_json("edra-certificate"))
LOCK = Kind("lock", shape=_json("edra-lock"))
TRACE = Kind(
    "trace",
    shape=shape(
        rf"error,row,label,demoted(?:,{CELL})++\n0,,start,{_VALUES}"
        rf"(?:\d++,\d++,{CELL},{CELL}{_VALUES})*+"
    ),
)
SMTLIB = Kind(
    "SMT-LIB script",
    shape=shape(
        r"\(set-logic QF_(UFLIRA|NRA)\)\n(?:\((?:declare-fun f|define-fun t)\d+ .*\n)*+"
        r"(?:\(assert .*\n)++\(check-sat\)\n"
    ),
)
HTML = Kind(
    "report",
    _XML_COMMENT,
    1,
    shape(
        r'<!DOCTYPE html>\n<html lang="en">\n<head>\n(<meta .*\n){3}<link rel="icon" href="data:,">'
        r'\n<title>(An audit|The claims) of (?s:.*)</main>\n<footer id="versions">\n'
        r"Versions: edra .*\n?</footer>\n</body>\n</html>\n?"
    ),
)
JUNIT = Kind(
    "JUnit file",
    _XML_COMMENT,
    1,
    shape(
        r'<\?xml .*\n<testsuites>\n  <testsuite name="edra" tests=.*\n'
        r'(?:    <testcase classname="edra" .*\n'
        r"(?:      <(failure|error) [^<]*</\1>\n    </testcase>\n)?)*"
        r"  </testsuite>\n</testsuites>\n"
    ),
)
LATEX = Kind("LaTeX document", "% {}", 1, _unsealed_latex)
SVG = Kind(
    "drawing",
    _XML_COMMENT,
    1,
    shape(
        r'<svg xmlns="[^"]*" class="hasse" role="img" .*\n<title>Hasse diagram of the rankings'
        r"</title>\n"
        r'(?:(?:</?g\b|<(?:rect|ellipse|title|path class=|text (?:y=|class="legend"))).*\n)*+'
        r"</svg>\n?"
    ),
)
DOT = Kind(
    "Graphviz file",
    "// {}",
    1,
    shape(
        r'digraph rankings \{\n  graph \[label="\\n.*", labeljust=l, fontsize=10\];\n'
        r"  node \[shape=plaintext, width=0, height=0\];\n  edge \[arrowhead=none\];\n"
        r'(?:  \w+ \[label=".*"(?:, shape=ellipse, style=dashed, margin=0.03)?\];\n)*+'
        r"(?:  \w+ -> \w+(?: \[(?:color=gray60, penwidth=2.5|style=dashed)\])?;\n)*+\}\n"
    ),
)
