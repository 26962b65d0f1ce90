"""Finds the libraries that a package needs and nothing brings, and the packages that would bring them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from provisioner.matrix.tables.cuda_libraries import cudnn_releases
from provisioner.matrix.tables.libraries import (
    Provider,
    desktop_library,
    framework_owning,
    kind_of,
    providers_of,
)
from provisioner.model.builds import Framework
from provisioner.model.reading import RENAMED, Part
from provisioner.model.request import Spec
from provisioner.model.versions import Dotted
from provisioner.model.wording import listed
from provisioner.resolve.rules.binaries.on_gpu import runs_on
from provisioner.resolve.rules.binaries.package import Breach, Family, Package
from provisioner.resolve.rules.builds import Objection, cudnn_range, driver_fit, with_code_for
from provisioner.resolve.targets import TargetGpu


@dataclass(frozen=True)
class Libraries:
    package: Package
    gpus: Sequence[TargetGpu]  # those that it is to use; with none, it needs no library of CUDA's

    def breaches(self) -> Iterator[Breach]:
        """Yield what the lock can still bring, then what it cannot."""
        found = list(self._of_the_main_parts())
        yield from found or filter(None, [self._of_plugins()])

    def _of_the_main_parts(self) -> Iterator[Breach]:
        package = self.package
        linking = [family for family in package.families if any(map(self._lacking_framework, family))]
        if linking and package.is_main(linking) and not self._has_another_backend():
            framework = next(filter(None, map(self._lacking_framework, linking[0])))
            objection = Objection("library-missing", "error", f"it links {framework}, which nothing brings")
            yield Breach(
                rule="library", objection=objection, hint=f"add {framework}", steers=True, framework=framework
            )
            return
        small: list[Family] = []
        for family in (family for family in package.families if family not in linking):
            is_main = package.is_main([family])
            uses_gpu = any(
                part.has_kernels or package.cuda_of(part) for part in family
            ) and package.is_notable(family)
            if not (is_main or (self.gpus and (uses_gpu or any(map(self._opened, family))))):
                small.append(family)
                continue
            variants = [part for part in family if all(runs_on(gpu, part, package) for gpu in self.gpus)]
            lacking = {part: self._lacking(part) for part in variants or family}
            if not all(lacking.values()):
                continue
            unknown = min(map(self._unknown, lacking.values()), key=len)
            best = {
                part: names for part, names in lacking.items() if len(self._unknown(names)) == len(unknown)
            }
            if supply := self._supply(best, is_main):
                yield supply
            if unknown and family == package.entry:
                yield self._from_the_system(unknown)
        if self.gpus and package.says_gpu:
            yield from self._toolkit_for(small)

    def _of_plugins(self) -> Breach | None:
        """Return the known libraries, such as FFmpeg's, that some parts link and the rest does without."""
        package = self.package
        parts = (part for family in package.families for part in family)
        links = {name for part in parts if not package.is_extra(part) for name in part.links}
        known = {name: rows[0] for name in sorted(links) if (rows := providers_of(package.matrix, name))}
        others = [name for name in known if not known[name].cuda and not known[name].apart]
        if not others or any(map(self._has, others)):
            return None
        conda = tuple(_joined(known[name].conda[0] for name in others).values())
        reason = f"some of its modules need {listed(others)}, which no package brings"
        hint = f"if you use those, add conda's {listed(conda)}"
        return Breach(rule="library", objection=Objection("system-library-needed", "info", reason), hint=hint)

    def _has_another_backend(self) -> bool:
        """Tell whether other parts link a framework that is there, as with a plugin for each framework."""
        parts = (
            part for family in self.package.families for part in family if not self._lacking_framework(part)
        )
        return any(framework_owning(self.package.matrix, name) for part in parts for name in part.links)

    def _toolkit_for(self, families: Sequence[Family]) -> Iterator[Breach]:
        """Yield what the small parts of a GPU package link, as one: CuPy has a module for each library."""
        parts = [family[0] for family in families if len(family) == 1 and self.package.cuda_of(family[0])]
        links = {name for part in parts for name in part.links}
        whole = Part(file="", share=0, links=tuple(sorted(links)))
        rows = ((name, self._provider(name, whole)) for name in whole.links if not self._has(name))
        lacking = [name for name, row in rows if row and row.cuda and not (row.seldom or row.apart)]
        if lacking and (supply := self._supply({whole: lacking}, is_main=False)):
            yield supply

    def _lacking(self, part: Part) -> list[str]:
        """Return the libraries that a part lacks. Of those that it opens, one version of each will do."""
        linked = (name for name in part.links if self.gpus or not self.package.is_for_the_gpu(name))
        lacking = [name for name in linked if not self._has(name)]
        choices: dict[str, list[str]] = {}
        for name in self._opened(part):
            choices.setdefault(name.partition(".so")[0], []).append(name)
        for stem, names in choices.items():
            others = [name for name in (*part.links, *part.opens) if name.partition(".so")[0] == stem]
            if not any(name in part.links or self._has(name) for name in others):
                lacking.append(names[-1])
        return lacking

    def _opened(self, part: Part) -> list[str]:
        """Return the libraries that a part is taken to open. Much code only mentions them."""
        package, cuda = self.package, self.package.cuda_of(part)

        def is_opened(name: str, row: Provider) -> bool:
            series = Dotted.parse(f"{row.cuda}.0")
            fits = (
                cuda.within(series.first(1))
                if cuda
                else all(driver_fit(gpu, series, package.matrix) != "none" for gpu in self.gpus)
            )
            if package.says_gpu and name.partition(".so")[0] in part.name:  # a plugin for that very library
                return fits
            return (
                fits
                and not row.seldom
                and (part.has_kernels or package.says_gpu)
                and package.is_notable((part,))
            )

        rows = ((name, self._provider(name, part)) for name in (part.opens if self.gpus else ()))
        return [name for name, row in rows if row and row.cuda and is_opened(name, row)]

    def _lacking_framework(self, part: Part) -> Framework | None:
        owners = (framework_owning(self.package.matrix, name) for name in part.links if not self._has(name))
        return next((owner[0] for owner in owners if owner), None)

    def _has(self, library: str) -> bool:
        matrix, around = self.package.matrix, self.package.around
        if owner := framework_owning(matrix, library):
            return any(build.framework == owner[0] for build in around.builds)
        return bool(kind_of(matrix, library)) or around.has_library(library)

    def _has_other(self, library: str) -> bool:
        """Tell whether its neighbouring major is there. The system is then not meant to bring this one."""
        stem, _, version = library.partition(".so.")
        major = version.partition(".")[0]
        others = (f"{stem}.so.{int(major) + step}" for step in (-1, 1) if major.isdecimal())
        return any(providers_of(self.package.matrix, name) and self._has(name) for name in others)

    def _unknown(self, libraries: Iterable[str]) -> list[str]:
        return [name for name in libraries if not providers_of(self.package.matrix, name)]

    def _provider(self, library: str, part: Part) -> Provider | None:
        cuda, rows = self.package.cuda_of(part), providers_of(self.package.matrix, library)
        same = (row for row in rows if cuda and row.cuda and cuda.within(row.cuda))
        return next(same, rows[0] if rows else None)

    def _providers(self, variants: Mapping[Part, Sequence[str]]) -> list[Provider]:
        return [
            row for part, names in variants.items() for name in names if (row := self._provider(name, part))
        ]

    def _supply(self, variants: Mapping[Part, list[str]], is_main: bool) -> Breach | None:
        """Return what the newest variant lacks. Variants for one conda package become a range."""
        package = self.package
        part = max(variants, key=lambda each: (package.cuda_of(each) or Dotted((), ""), each.file))
        names = [name for name in variants[part] if not self._unknown([name])]
        if not names:
            return None
        rows = self._providers({part: names})
        wheels = tuple(dict.fromkeys(self._wheel(row.wheel, part) for row in rows if row.wheel))
        ranges = _joined(row.conda[0] for row in self._providers(variants) if not row.wheel)
        conda = tuple(ranges[name] for name in _joined(row.conda[0] for row in rows if not row.wheel))
        is_linked = is_main and any(name in part.links for name in names)
        objection = Objection(
            "cuda-library-missing" if any(row.cuda for row in rows) else "library-missing",
            "error"
            if is_linked
            or (package.says_gpu and part.has_kernels)
            or (is_main and any(map(self._has_other, names)))
            else "warning",
            f"{'on a GPU ' * (not is_linked)}it needs {listed(names)}, which nothing else brings",
        )
        hint = "add " + listed([*wheels, *(f"conda's {spec}" for spec in conda)])
        return Breach(rule="library", objection=objection, hint=hint, steers=True, wheels=wheels, conda=conda)

    def _wheel(self, line: str, part: Part) -> str:
        """Return a provider's requirement. cuDNN drops GPUs within a major, so it may need a ceiling."""
        spec, cuda = Spec.parse(line), self.package.cuda_of(part)
        rows = cudnn_releases(self.package.matrix, cuda) if cuda and "cudnn" in spec.name else ()
        releases = [row for row in rows if spec.versions.contains(row.latest.text)]
        usable = with_code_for(releases, *(gpu.capability for gpu in self.gpus))
        return spec.name + cudnn_range(usable, capped=True) if usable and usable[0] != releases[0] else line

    def _from_the_system(self, libraries: Sequence[str]) -> Breach:
        if renamed := list(filter(RENAMED.search, libraries)):
            reason = f"it will not load: it needs {listed(renamed)}, which its wheel should hold and does not"
            objection = Objection("library-missing", "error", reason)
            return Breach(rule="library", objection=objection, steers=True, older_may_pass=True)
        rows = [row for name in libraries if (row := desktop_library(self.package.matrix, name))]
        hint = "one of its extras or another package may bring that; else install it on the system"
        if len(rows) == len(libraries):
            debian, conda = (
                " ".join(dict.fromkeys(getattr(row, key) for row in rows)) for key in ("debian", "conda")
            )
            hint = f"a desktop has them; on a server or in an image, install {debian}, or add conda's {conda}"
        reason = f"it needs {listed(libraries)}, which no package brings"
        return Breach(
            rule="library",
            objection=Objection("system-library-needed", "warning", reason),
            hint=hint,
            libraries=tuple(libraries) if len(rows) < len(libraries) else (),
        )


def _joined(specs: Iterable[str]) -> dict[str, str]:
    """Join conda specs such as `ffmpeg=4` and `ffmpeg=5` into one for each name."""
    series: dict[str, set[str]] = {}
    for name, _, version in (spec.partition("=") for spec in specs):
        series.setdefault(name, set()).update([f"{version}.*"] if version else [])
    return {name: f"{name} {'|'.join(sorted(versions))}".strip() for name, versions in series.items()}
