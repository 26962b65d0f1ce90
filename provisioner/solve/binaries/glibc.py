"""Names glibc as the cause where every wheel of a named package needs a newer one than the hosts have."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from packaging.specifiers import SpecifierSet

from provisioner.model.errors import NoCompatibleStack
from provisioner.model.request import Request, Spec
from provisioner.model.versions import Dotted
from provisioner.registry.index import PackageIndex
from provisioner.resolve.targets import Targets
from provisioner.solve.target import Target, glibc_of_wheel


def refusals_for_glibc(
    request: Request, bounds: Sequence[str], targets: Targets, index: PackageIndex
) -> Iterator[NoCompatibleStack]:
    target = Target(Dotted.parse("3"), targets.platform, None)
    limits = [*request.packages, *request.constraints, *map(Spec.parse, bounds)]
    has = targets.likely_glibc
    for spec in request.packages:
        if spec.requirement.url or spec.requirement.marker:
            continue
        wanted = SpecifierSet(",".join(str(each.versions) for each in limits if each.name == spec.name))
        floors = [
            glibc_of_wheel(file.filename) or Dotted.parse("0")
            for file in index.matching(spec.name, wanted, request.as_of)
            if (target.suits_another_python(file.filename) if file.is_wheel else request.wheels != "only")
        ]
        if has and floors and has < (needed := min(floors)):
            known = f"the target has {has}" if targets.newest_glibc else "the target's is not known"
            yield NoCompatibleStack(
                "glibc-too-old",
                f"the wheels of {spec.name}{wanted} need glibc {needed} or later, and {known}",
                f"use a system or a base image that has it, and lock for that with --glibc {needed}",
                details={"status": "refused", "packages": [spec.name]},
            )
