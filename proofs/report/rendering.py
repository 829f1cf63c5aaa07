"""Filling the templates. All text is escaped, unless it is `Markup` that this package made."""

import platform
import re
from functools import cache
from importlib import metadata

from jinja2 import Environment, PackageLoader, StrictUndefined

from proofs.audit.convergence import wording
from proofs.report.mathml import mathml, prose
from proofs.suite.text import SCOPES, legend, value_text

_NOT_TEXT = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
"""Control characters, and the stand-ins for the undecodable bytes of a file's name."""


def render(template: str, **values: object) -> str:
    return legible(_environment().get_template(template).render(values))


def legible(text: str) -> str:
    return _NOT_TEXT.sub("\ufffd", text)


def versions(*packages: str) -> dict[str, str]:
    """The versions of edra, of Python and of these packages."""
    found = {"edra": _version("edra"), "Python": platform.python_version()}
    return found | {package: _version(package) for package in packages}


def clipped(text: str, most: int = 120) -> str:
    """A user's text can have any length, and a page cannot."""
    return text if len(text) <= most else text[: most - 1] + "…"


def _version(package: str) -> str:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return "not installed"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("proofs.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(wording=wording, SCOPES=SCOPES)
    environment.filters.update(
        mathml=mathml, prose=prose, legend=legend, value_text=value_text, clipped=clipped
    )
    return environment
