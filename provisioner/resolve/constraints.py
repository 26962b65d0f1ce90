"""Known breakages, turned into constraints."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

from provisioner.findings import Finding
from provisioner.matrix.breakages import Breakage, breakages_of
from provisioner.resolve.problem import Problem

_MATCH_SPEC = re.compile(r"(?:.*::)?([\w.-]+)\s*([^\s\[]*)")


@dataclass(frozen=True)
class Constraints:
    pypi: tuple[str, ...]
    conda: tuple[str, ...]
    findings: tuple[Finding, ...]


def constraints_for(releases: Mapping[str, Version], problem: Problem) -> Constraints:
    """The user's own pin wins over a constraint, and gets a warning."""
    pins = list(_own_pins(problem))
    kept: list[Breakage] = []
    findings = []
    for package, version in releases.items():
        for row in breakages_of(problem.matrix, package, version):
            if row.keep is None or row.os not in (None, problem.targets.os):
                continue
            against = [text for name, pin, text in pins if name == row.offender and pin.is_disjoint(row.keep)]
            if not against:
                kept.append(row)
            elif row.manager != "conda":
                message = f'{against[0]} is known to break {package} {version}: "{row.phrase}"'
                findings.append(Finding(row.code, "warning", message, f"ask for `{row.constraint}` instead"))
    return Constraints(
        pypi=tuple(dict.fromkeys(f"{row.offender}{row.keep}" for row in kept if row.manager != "conda")),
        conda=tuple(dict.fromkeys(f"{row.offender} {row.keep}" for row in kept if row.manager != "pip")),
        findings=tuple(findings),
    )


def _own_pins(problem: Problem) -> Iterator[tuple[str, SpecifierSet, str]]:
    wishes = problem.wishes
    wanted = (*wishes.others, *(spec for wish in wishes.frameworks for spec in wish.specs))
    for spec in (
        *(pin for asked in wanted for pin in wishes.pins_on(asked)),
        *wishes.overrides,
        *wishes.constraints,
    ):
        yield spec.name, spec.versions, spec.text + (f" ({spec.origin})" if spec.origin else "")
    for text in problem.request.conda:
        if found := _MATCH_SPEC.match(text):
            yield canonicalize_name(found[1]), _conda_versions(found[2]), text


def _conda_versions(text: str) -> SpecifierSet:
    """conda's `=1.26` and `1.26.*` are a series. What cannot be read as a range counts as no pin."""
    series = re.match(r"=?([0-9][0-9.]*[0-9]|[0-9])", text)
    try:
        return SpecifierSet(f"=={series[1]}.*" if series else text.replace("===", "=="))
    except InvalidSpecifier:
        return SpecifierSet()
