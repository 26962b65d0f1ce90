"""Whether the framework imports, as the build that was locked."""

import importlib
import os
import re
import sys
import traceback

from provisioner.smoke.standalone import driver, loader
from provisioner.smoke.standalone.backends.base import backend_for
from provisioner.smoke.standalone.distributions import modules_of
from provisioner.smoke.standalone.outcome import NOT_RUN, PASSED, REINSTALL, Outcome, Stopped, failure

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

    from provisioner.smoke.standalone.outcome import Task

_NEEDS_DRIVER = re.compile(
    r"libcuda\.so|nvcuda\.dll|libnvidia-|libnvcuvid|NVML ?(Error|Shared Library)|no NVIDIA driver"
    r"|CUDA driver (version is insufficient|library cannot be found)|no CUDA(-capable device| GPUs)",
    re.IGNORECASE,
)
_NEEDS_DISPLAY = re.compile(r"\bDISPLAY\b|[Dd]isplay(Name|Connection)Error|NoSuchDisplay|Bad display name")
_TORCHS_LIBRARY = re.compile(r"lib(c10|torch)\w*\.so|DLL load failed")


def import_framework(task):
    # type: (Task) -> Outcome
    name, locked = task.build["framework"], task.build["version"]
    module = _import(task, name)
    location = getattr(module, "__file__", None)
    if not location:
        raise failure("import-failed", "only an empty folder named {} is installed".format(name), REINSTALL)
    if not loader.is_in_environment(location):
        detail = "{} comes from outside the environment: {}".format(name, location)
        raise failure("package-shadowed", detail, "unset PYTHONPATH, or remove that copy")
    version = str(module.__version__)
    if _release(version) != _release(locked):
        raise failure(
            "version-mismatch", "{} is installed, but {} is locked".format(version, locked), REINSTALL
        )
    if task.build["cuda"] and backend_for(task).is_cpu_build():
        detail = "{} is a CPU build, but one for CUDA {} is locked".format(version, task.build["cuda"])
        raise failure("cpu-build", detail, REINSTALL)
    return Outcome(PASSED, "version {}, as locked".format(version))


def import_module(task, name, members):
    # type: (Task, str, list[str]) -> Outcome
    """A namespace works if one of its `members` does: the others may be for optional dependencies."""
    for member in members[:-1]:
        try:
            return _imported(task, member)
        except Exception:
            traceback.print_exc()
    return _imported(task, members[-1] if members else name)


def _imported(task, name):
    # type: (Task, str) -> Outcome
    try:
        module = _import(task, name)
    except ImportError as error:
        # An extension finds torch's libraries only once torch has loaded them, as it has in any program.
        if (
            "torch" in sys.modules
            or not _TORCHS_LIBRARY.search(str(error))
            or modules_of("torch", "pip") is None
        ):
            raise
        _import(task, "torch")
        module = _import(task, name)
    # Not getattr: a lazy module may answer it with an import, a warning or an error.
    version = getattr(module, "__dict__", {}).get("__version__")
    is_text = isinstance(version, (str, type(b"".decode())))
    return Outcome(PASSED, "version {}".format(version) if is_text else "imported")


def _import(task, name):
    # type: (Task, str) -> ModuleType
    try:
        return importlib.import_module(name)
    except Exception as error:
        said = "".join(traceback.format_exception_only(type(error), error))
        if not task.has_driver and _NEEDS_DRIVER.search(said):
            needed = "the driver's " + driver.LIBRARY if driver.LIBRARY in said else "the NVIDIA driver"
            detail = "{} cannot be imported without {}".format(name, needed)
            hint = "run `provision verify` on a machine with a GPU"
            raise Stopped(Outcome(NOT_RUN, detail, "import-needs-driver", hint))
        if not os.environ.get("DISPLAY") and _NEEDS_DISPLAY.search(said):
            detail = name + " cannot be imported without a display"
            raise Stopped(
                Outcome(NOT_RUN, detail, "import-needs-display", "run `provision verify` on a desktop")
            )
        raise


def _release(version):
    # type: (str) -> str
    """2.1 for 2.1.0+cu118 and for conda-forge's 2.1.0.post100."""
    return re.sub(r"(\.0)+$", "", re.split(r"\.?[^0-9.]", version)[0])
