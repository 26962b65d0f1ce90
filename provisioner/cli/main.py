"""The `provision` command."""

from __future__ import annotations

import contextlib
import gc
import importlib
import io
import os
import signal
import sys
from collections.abc import Sequence

import click

from provisioner import __version__
from provisioner.cli import output
from provisioner.model.errors import BadInput, NoCompatibleStack, OperationFailed, ProvisionError

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8  # of glibc's malloc.h

# Each is `command` in the module of its name, imported only when it runs.
COMMANDS = {
    "init": "Detect, resolve, lock, install and verify: the main job.",
    "detect": "Describe this machine, a fleet, or pasted nvidia-smi text.",
    "resolve": "Choose and explain a stack, offline.",
    "check": "Tell whether a lock of any tool will run on these hosts.",
    "add": "Add packages, then lock and install.",
    "remove": "Remove packages, then lock and install.",
    "lock": "Write conda-lock.yml.",
    "sync": "Install exactly the lock.",
    "pack": "Put all that the lock needs in one file, for a machine with no network.",
    "list": "List the packages of the lock.",
    "tree": "Show what each package needs.",
    "why": "Show why a package is in the lock.",
    "outdated": "Show what is newer, and what holds each package back.",
    "verify": "Run the smoke test.",
    "run": "Run a command in the environment.",
    "activate": "Print shell code that activates the environment.",
    "export": "Render a Dockerfile, a Slurm script or another format.",
    "build": "Build an image, smoke-test it and tag it.",
    "reproduce": "Rebuild an old repository's environment.",
    "doctor": "Diagnose a machine, an environment or a pasted error.",
    "cache": "Show, check, prune or empty the cache.",
    "matrix": "Read, measure and refresh the compatibility tables.",
}


# What people type who come from uv, pixi, Poetry, conda or pip.
_KNOWN_FROM_ELSEWHERE = {
    "install": "`provision sync` installs the project, and `provision add NAME` adds a package to it",
    "uninstall rm": "`provision remove NAME` takes a package out",
    "shell shell-hook": 'run `eval "$(provision activate)"`, or `provision run -- bash` for a new shell',
    "deactivate": "open a new shell; one that `provision run -- bash` started ends with `exit`",
    "upgrade update": "`provision lock --upgrade-package NAME` moves one pin, and `--upgrade` all of them",
    "create new venv": "`provision init` makes a project and its environment",
    "env envs": "environments are under `environments` in provision.yaml, and `--env NAME` chooses one",
    "exec python": "`provision run -- COMMAND` runs in the environment",
    "pip": "`provision add NAME` locks and installs a package, and `provision list` lists them",
    "show ls": "`provision list`, `provision tree` and `provision why NAME` tell what the lock holds",
    "freeze": "`provision export requirements` prints the pins",
    "status info": "`provision lock --check` checks the lock, and `provision doctor` the rest",
    "clean": "`provision sync --reinstall` makes the environment anew; `provision cache prune` frees disk",
    "help": "`provision --help` lists the commands, and `provision COMMAND --help` explains one",
}


def _command(name: str) -> click.Command:
    command: click.Command = importlib.import_module(f"provisioner.cli.commands.{name}").command
    return command


class _LazyCommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            return _command(cmd_name)
        if ctx.resilient_parsing or cmd_name.startswith("-"):
            return None
        from provisioner.storage.records import closest

        hints = [hint for names, hint in _KNOWN_FROM_ELSEWHERE.items() if cmd_name in names.split()]
        hints += [f"did you mean `provision {close}`?"] if (close := closest(cmd_name, COMMANDS)) else []
        raise BadInput(
            "bad-usage", f"there is no command {cmd_name!r}", [*hints, "see `provision --help`"][0]
        )

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(cls=_LazyCommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="provision", message="%(prog)s %(version)s")
def provision() -> None:
    """From an NVIDIA card to a pinned environment that is shown to compute on it.

    \b
    Example:
      provision init torch transformers
      provision run -- python train.py
    """


def invoke(arguments: Sequence[str]) -> int:
    """Run a command line and return its exit code. Failures become messages, or JSON under `--json`."""
    own = arguments[: arguments.index("--")] if "--" in arguments else arguments
    if "run" not in own[:1]:
        # `$(cat hosts.txt)` brings these along from a file that was saved on Windows.
        arguments = [
            *(word.removeprefix("\ufeff").removesuffix("\r") for word in own),
            *arguments[len(own) :],
        ]
    failure: ProvisionError
    try:
        return provision.main(list(arguments), "provision", obj=tuple(arguments), standalone_mode=False) or 0
    except NoCompatibleStack as error:
        failure = _with_commands(error, arguments)
    except ProvisionError as error:
        failure = error
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "provision"
        message = error.format_message().replace("\n\t", " ")  # click gives each choice a line
        failure = BadInput("bad-usage", message, f"see `{command} --help`")
    except click.Abort:
        output.print_failure(OperationFailed("interrupted", "interrupted", "run it again"), "--json" in own)
        return 130
    except OSError as error:
        from provisioner.storage.atomic import disk_error

        failure = disk_error(error, error.filename or "a file")
    except Exception as error:
        if os.environ.get("PROVISION_DEBUG"):
            raise
        failure = _fault_of_ours(error)
    output.print_failure(failure, "--json" in own)
    return failure.exit_code


def _with_commands(error: NoCompatibleStack, arguments: Sequence[str]) -> NoCompatibleStack:
    from provisioner.cli.hints import with_commands
    from provisioner.resolve.resolver import Refused

    if isinstance(error, Refused) and arguments[0] in COMMANDS:
        error.findings = with_commands(error.findings, error.next_steps, _command(arguments[0]), arguments)
    return error


def _fault_of_ours(error: Exception) -> OperationFailed:
    from provisioner.model.addresses import without_credentials

    return OperationFailed(
        "internal-error",
        f"provision has a fault: {type(error).__name__}: {without_credentials(str(error))}",
        "please report it, with the output of the same command under PROVISION_DEBUG=1",
    )


def _share_heaps() -> None:
    """glibc gives each thread a heap of its own, and keeps the buffers that they free."""
    import ctypes

    with contextlib.suppress(OSError, AttributeError):
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 2)
        mallopt(_M_MMAP_THRESHOLD, 2**17)


def _interrupt_again(unraisable: sys.UnraisableHookArgs) -> None:
    """Python drops an interruption that lands in a finaliser, and the command would go on."""
    if sys.platform != "win32" and issubclass(unraisable.exc_type, KeyboardInterrupt):
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.setitimer(signal.ITIMER_REAL, 0.01)
    else:
        sys.__unraisablehook__(unraisable)


def main() -> None:
    # Imports and tables make many objects and little garbage; collecting less often saves a tenth of a start.
    gc.set_threshold(100_000)
    if sys.platform == "linux":
        _share_heaps()
    for name in ("SIGTERM", "SIGHUP"):
        # As an interruption, these end our children and put the old environment back.
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    sys.unraisablehook = _interrupt_again
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.errors == "strict":
            stream.reconfigure(errors="surrogateescape")  # a path need not be UTF-8
    code = invoke(sys.argv[1:])
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with contextlib.suppress(OSError):
            stream.flush()
    # An ordinary exit would wait for threads that a stalled download may hold for minutes.
    os._exit(code)
