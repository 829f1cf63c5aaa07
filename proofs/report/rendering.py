"""Filling the templates. All text is escaped, unless it is `Markup` that this package made."""

import platform
from functools import cache
from importlib import metadata

from jinja2 import Environment, PackageLoader, StrictUndefined

from edra_core.support import phrases
from proofs.audit.convergence import words
from proofs.diagrams.text import clipped, legible
from proofs.report.mathml import mathml, prose
from proofs.suite.text import SCOPES, legend, value_text


def render(template: str, **values: object) -> str:
    return legible(_environment().get_template(template).render(values))


def versions(*packages: str) -> dict[str, str]:
    """The versions of edra, of Python and of these packages."""
    found = {"edra": _version("edra"), "Python": platform.python_version()}
    return found | {package: _version(package) for package in packages}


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
    environment.globals.update(phrases=phrases, words=words, SCOPES=SCOPES)
    environment.filters.update(
        mathml=mathml, prose=prose, legend=legend, value_text=value_text, clipped=clipped
    )
    return environment
