"""The command lines of an environment's own installer."""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from dataclasses import dataclass

from provisioner.doctor.fixes.quoting import Command, Word
from provisioner.doctor.installed.model import Installation
from provisioner.registry.settings import uv_program


@dataclass(frozen=True)
class Pip:
    """pip, or uv where that fills the environment or there is no pip."""

    installation: Installation

    @property
    def _is_uv(self) -> bool:
        packages = self.installation.packages
        by_uv = sum(package.installer == "uv" for package in packages.values())
        possible = self.installation.python_version.major > 2
        return possible and ("pip" not in packages or 2 * by_uv > len(packages))

    def install(
        self, requirements: Sequence[str], index: Word | None = None, links: Sequence[str] = ()
    ) -> Command:
        options: list[Word] = [word for link in links for word in ("--find-links", link)]
        if index:
            # By itself, uv takes each package from the first index that has it, in whatever old version.
            options += [
                "--extra-index-url",
                index,
                *(["--index-strategy", "unsafe-best-match"] * self._is_uv),
            ]
        return (*self._verb("install"), *requirements, *options)

    def reinstall(self, requirement: str) -> Command:
        return (*self._verb("install"), "--force-reinstall", "--no-deps", requirement)

    def rebuild(self, name: str, source: str) -> Command:
        from_source = ("--no-cache-dir", "--no-build-isolation", "--no-binary", name)
        return (*self._verb("install"), "--force-reinstall", "--no-deps", *from_source, source)

    def remove(self, names: Sequence[str]) -> Command:
        return (*self._verb("uninstall"), *(() if self._is_uv else ("-y",)), *names)

    def _verb(self, verb: str) -> Command:
        python = self.installation.python
        if not self._is_uv:
            return (python, "-m", "pip", verb)
        uv = "uv" if shutil.which("uv", path=self.installation.variables.get("PATH")) else uv_program()
        return (uv, "pip", verb, "--python", python)


@dataclass(frozen=True)
class Conda:
    installation: Installation

    def install(self, specs: Sequence[str], *options: str) -> Command:
        return (*self._verb("install"), "--channel", "conda-forge", *options, *specs)

    def remove(self, names: Sequence[str]) -> Command:
        """Without `--force`, all that depends on them would go too."""
        return (*self._verb("remove"), "--force", *names)

    def _verb(self, verb: str) -> Command:
        variables = self.installation.variables
        programs = (
            name
            for name in ("conda", "mamba", "micromamba")
            if shutil.which(name, path=variables.get("PATH"))
        )
        program = next(programs, None) or variables.get("CONDA_EXE") or variables.get("MAMBA_EXE") or "conda"
        return (program, verb, "--prefix", self.installation.prefix)
