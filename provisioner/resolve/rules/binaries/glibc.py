"""Judges a wheel whose libraries need a newer glibc than its name says, unnoticed by installers."""

from __future__ import annotations

from provisioner.model.versions import Dotted
from provisioner.model.wording import listed
from provisioner.resolve.rules.binaries.package import Breach, Family, Package
from provisioner.resolve.rules.builds import Objection


def breach_of_glibc(package: Package) -> Breach | None:
    has = package.around.targets.likely_glibc
    needs = {family: needed for family, needed in _needs(package).items() if has and needed > has}
    is_main = package.is_main(needs)
    if not (is_main or any(map(package.is_notable, needs))):
        return None
    subject = "it" if is_main else listed(family[0].name for family in needs)
    needed = max(needs.values())
    reason = f"{subject} will not load: it needs glibc {needed}, whatever its wheel's name says"
    return Breach(
        rule="glibc",
        objection=Objection("glibc-too-old", "error" if is_main else "warning", reason),
        hint=f"use a system or a base image that has it, and lock for that with --glibc {needed}",
        steers=is_main,
        older_may_pass=True,
    )


def unstated_glibc(package: Package) -> Dotted | None:
    """Return the glibc that most of the package needs, where its wheel's name says less."""
    needs = _needs(package)
    return max(needs.values()) if package.is_main(needs) else None


def _needs(package: Package) -> dict[Family, Dotted]:
    stated = {family: [part.glibc for part in family if part.glibc] for family in package.families}
    return {family: min(each) for family, each in stated.items() if len(each) == len(family)}
