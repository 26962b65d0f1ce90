"""A refusal's next steps: a driver, a source, or the nearest stack that runs."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from provisioner.findings import Finding
from provisioner.matrix.builds import SOURCES
from provisioner.matrix.drivers import DRIVERS, is_tegra, newest_branch_for
from provisioner.resolve.addons import AddonWish, addon_wishes, loading_cuda, too_old_gpus, toolkit_for_addons
from provisioner.resolve.causes import causes_of
from provisioner.resolve.drivers import driver_needed
from provisioner.resolve.explain import with_newest_drivers
from provisioner.resolve.nearest import Nearest
from provisioner.resolve.problem import Problem
from provisioner.resolve.rules import Objection
from provisioner.resolve.stacks import Stack, stacks_for
from provisioner.resolve.wording import SOURCE_NAMES, flavour, listed, named


def refusal_of(problem: Problem, nearest: Nearest | None) -> tuple[Finding, ...]:
    first, *others = causes_of(problem)
    steps = [
        *([first.hint] if first.hint else ()),
        *_other_source(problem),
        *(_newer_driver(problem) if first.code == "driver-too-old" else ()),
        *([_offer(nearest, problem)] if nearest else ()),
    ]
    hint = "\n".join(steps) or _last_resort(first.code, problem)
    return (replace(first, hint=hint), *others)


def addon_refusals(problem: Problem) -> tuple[Finding, ...]:
    """A package that no framework's build can make run on these GPUs."""
    addons = () if problem.request.cpu else addon_wishes(problem)
    found = [
        _addon_refusal(addon, objection)
        for addon in addons
        for objection in too_old_gpus(addon, problem.targets)
    ]
    alone = all(wish.cpu for wish in problem.wishes.frameworks) and loading_cuda(problem)
    if alone and not found and toolkit_for_addons(alone, problem) is None:
        gpus = listed(gpu.label for gpu in problem.targets.gpus)
        message = f"no CUDA that {listed(addon.spec.text for addon in alone)} can load runs on {gpus}"
        found.append(
            Finding("addon-mismatch", "error", message, "ease the pins or --cuda, or upgrade the driver")
        )
    return tuple(found)


def _addon_refusal(addon: AddonWish, objection: Objection) -> Finding:
    spec = addon.spec
    origin = f"\n{spec.text} comes from {spec.origin}" if spec.origin else ""
    finding = objection.about(f"{spec.text} does not run")
    return replace(
        finding, message=finding.message + origin, hint=f"leave {spec.name} out, or use a newer GPU"
    )


def stack_text(stack: Stack) -> str:
    return listed(named(member.build) for member in stack.members)


def _last_resort(code: str, problem: Problem) -> str:
    if any(is_tegra(problem.matrix, gpu) for gpu in problem.targets.capabilities):
        return "NVIDIA publishes builds of its own for Jetson; --cpu takes a CPU build"
    if problem.targets.gpus and code.startswith(("arch-", "driver-")):
        return "use another GPU, or take a CPU build with --cpu"
    return "`provision resolve --explain` shows why each build is ruled out"


def _other_source(problem: Problem) -> Iterator[str]:
    allowed = problem.request.sources
    if set(allowed) == set(SOURCES):
        return
    stack = next(stacks_for(problem.asking(replace(problem.request, sources=SOURCES))), None)
    for build in (member.build for member in stack.members) if stack else ():
        if build.source not in allowed:
            sources = ",".join((*allowed, build.source))
            yield f"{named(build)} from {SOURCE_NAMES[build.source]} runs: allow it with --source {sources}"


def _newer_driver(problem: Problem) -> Iterator[str]:
    stack, gpus = with_newest_drivers(problem), problem.targets.gpus
    if stack is None or stack.cuda is None:
        return
    needs_ptx = any(member.verdict.needs_ptx for member in stack.members)
    needed = driver_needed(stack.cuda, gpus[0].numbering, problem.matrix, for_ptx=needs_ptx)
    last = newest_branch_for(problem.matrix, gpus[0].capability)
    newest = max(problem.matrix.rows(DRIVERS), key=lambda branch: branch.number)
    limit = f"; R{last.number} is the last branch for this GPU" if last and last != newest else ""
    yield f"driver {needed} or newer would give {stack_text(stack)}{limit}"


def _offer(nearest: Nearest, problem: Problem) -> str:
    asked, offered = problem.request, nearest.request
    builds = [member.build for member in nearest.stack.members]
    words = [f'"{spec.text}"' if set("[<>*") & set(spec.text) else spec.text for spec in nearest.specs]
    if (asked.python, asked.python_range) != (offered.python, offered.python_range):
        words.append(f"--python {nearest.stack.pythons(problem.asking(offered))[0]}")
    if asked.cuda != offered.cuda and nearest.stack.cuda:
        words.append(f"--cuda {nearest.stack.cuda.major if len(builds) > 1 else nearest.stack.cuda}")
    if asked.as_of != offered.as_of and offered.as_of:
        words.append(f"--as-of {offered.as_of}")
    if len(builds) > 1:
        what = f"the nearest that run together are {stack_text(nearest.stack)}"
    else:
        what = f"the nearest release that runs is {builds[0].version} ({flavour(builds[0])})"
    return f"{what}: provision init {' '.join(words)}"
