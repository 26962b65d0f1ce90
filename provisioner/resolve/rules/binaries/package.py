"""A package as the rules see it: its parts by weight, what stands beside it, and what it can fail."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from provisioner.matrix.loader import Matrix
from provisioner.matrix.tables.libraries import (
    cuda_of,
    framework_owning,
    is_extra,
    kind_of,
    providers_of,
    with_unseen,
)
from provisioner.model.builds import ChosenBuild, Framework
from provisioner.model.cuda_tags import cuda_tagged_in
from provisioner.model.findings import Finding
from provisioner.model.reading import Part, Reading
from provisioner.model.versions import Dotted
from provisioner.resolve.rules.builds import Objection
from provisioner.resolve.targets import Targets

Rule = Literal["driver", "glibc", "kernels", "torch", "library"]
# The variants of one part, such as one for each CUDA or each FFmpeg. It works if any of them does.
Family = tuple[Part, ...]

_MAIN_SHARE = 33  # percent of a package's bytes
_NOTABLE_SHARE = 10
# A package that picks a library by the name of the torch at hand expects not always to find one.
_FOR_ONE_TORCH = re.compile(r"torch_?[12][0-9]{1,2}(?![0-9])")
_SAYS_GPU = re.compile(r"(^|-)(gpu|cuda)|(gpu|cuda)$")


@dataclass(frozen=True, kw_only=True)
class Breach:
    """A Breach is a rule that a package fails. An error stops it from working, and a warning a part of it."""

    rule: Rule
    objection: Objection
    hint: str | None = None
    steers: bool = False  # it is worth another release, another torch or a further package
    older_may_pass: bool = False  # releases of the package before this one may well not have it
    below: str | None = None  # no release from this one on can pass
    wheels: tuple[str, ...] = ()  # adding these, `conda` and `framework` would mend it
    conda: tuple[str, ...] = ()
    framework: Framework | None = None
    libraries: tuple[str, ...] = ()  # those that it lacks and that no table knows

    @property
    def is_long_shot(self) -> bool:
        """Tell whether an older release would need code for a newer GPU, which it seldom has."""
        return self.rule == "kernels" and self.objection.code != "arch-dropped"

    def about(self, subject: str) -> Finding:
        finding = self.objection.about(subject)
        return replace(finding, hint="\n".join(filter(None, (finding.hint, self.hint))) or None)


@dataclass(frozen=True)
class Surroundings:
    """Surroundings are what stands beside a package. `has_library` knows the other packages' libraries."""

    targets: Targets
    builds: Sequence[ChosenBuild]
    has_library: Callable[[str], bool]
    # Why an installed torch cannot load a part. Its own files know better than the table does.
    misfit: Callable[[Part, ChosenBuild], str | None] | None = None
    wheels: Mapping[str, str] = field(default_factory=dict)  # the version of each

    @property
    def torch(self) -> ChosenBuild | None:
        return next((build for build in self.builds if build.framework == "torch"), None)

    @property
    def cuda(self) -> Dotted | None:
        return max((build.cuda for build in self.builds if build.cuda), default=None)


@dataclass(frozen=True)
class Package:
    name: str
    reading: Reading
    around: Surroundings
    matrix: Matrix

    @cached_property
    def families(self) -> list[Family]:
        """Return its parts, heaviest first, without those for another system or another maker's GPUs."""
        variants: dict[str, list[Part]] = {}
        for part in self.reading.parts:
            if self._may_load(part):
                variants.setdefault(_stem(part), []).append(with_unseen(self.matrix, self.name, part))
        return sorted(map(self._likeliest, variants.values()), key=self._weight, reverse=True)

    @property
    def entry(self) -> Family | None:
        """Return the main part that an import loads: an extension module before any plugin."""
        main = [family for family in self.families if self.is_main([family])]
        return min(main, key=lambda family: family[0].name.startswith("lib"), default=None)

    @property
    def says_gpu(self) -> bool:
        return bool(_SAYS_GPU.search(self.name) or cuda_tagged_in(self.name))

    @property
    def is_another_makers(self) -> bool:
        """Tell whether most of it is for another maker's devices, and none of it for NVIDIA's."""
        foreign = sum(part.share for part in self.reading.parts if self._is_foreign(part))
        ours = (part.has_kernels or self.cuda_of(part) for family in self.families for part in family)
        return foreign > 100 - _MAIN_SHARE and not any(ours)

    def is_main(self, families: Collection[Family]) -> bool:
        """Tell whether these parts are so much of the package that it is of no use without them."""
        stems = {_stem(family[0]) for family in families}
        return self._weight(part for part in self.reading.parts if _stem(part) in stems) >= _MAIN_SHARE

    def is_notable(self, family: Family) -> bool:
        return self._weight(family) >= _NOTABLE_SHARE

    def is_extra(self, part: Part) -> bool:
        return is_extra(self.matrix, self.name, part)

    def cuda_of(self, part: Part) -> Dotted | None:
        return cuda_of(self.matrix, part)

    def is_for_the_gpu(self, library: str) -> bool:
        owner = framework_owning(self.matrix, library)
        is_toolkits = any(row.cuda for row in providers_of(self.matrix, library))
        return is_toolkits or kind_of(self.matrix, library) == "driver" or bool(owner and owner[1])

    def _likeliest(self, variants: Sequence[Part]) -> Family:
        """Keep the variants for the framework's CUDA, since those are the ones that get loaded."""
        cuda = self.around.cuda
        same = (part for part in variants if cuda and (own := self.cuda_of(part)) and own.major == cuda.major)
        return tuple(same) or tuple(variants)

    def _weight(self, parts: Iterable[Part]) -> int:
        needed = (part for part in parts if not self.is_extra(part))
        shares = sum(part.share for part in needed if not _FOR_ONE_TORCH.search(part.name))
        unused = sum(part.share for part in self.reading.parts if not self._may_load(part))
        return 100 * shares // max(100 - unused, _NOTABLE_SHARE)

    def _may_load(self, part: Part) -> bool:
        is_for_windows = part.file.lower().endswith((".dll", ".pyd"))
        return (self.around.targets.os == "windows" or not is_for_windows) and not self._is_foreign(part)

    def _is_foreign(self, part: Part) -> bool:
        return any(kind_of(self.matrix, library) == "foreign" for library in part.links)


def _stem(part: Part) -> str:
    return re.sub(r"_?cu(da)?[0-9]+|[0-9]+", "", part.file)
