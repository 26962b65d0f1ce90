"""PEP 508 markers, evaluated for a target and never for this machine."""

from __future__ import annotations

from packaging.markers import Marker

from provisioner.versions import Dotted

LAST_PATCH = 99  # stands for a minor's last patch release, whichever that is
_SYSTEMS = {"linux": ("linux", "Linux"), "windows": ("win32", "Windows"), "macos": ("darwin", "Darwin")}
_MACHINES = {
    ("windows", "x86_64"): "AMD64",
    ("windows", "aarch64"): "ARM64",
    ("macos", "aarch64"): "arm64",
}


def applies(marker: Marker | None, os: str, arch: str, python: Dotted | None) -> bool:
    """Whether a marker holds on a host. A Python that is still open counts as a new one."""
    if marker is None:
        return True
    platform, system = _SYSTEMS["linux" if os == "wsl" else os]
    major, minor, patch = (*(python.parts if python else (3,)), LAST_PATCH, LAST_PATCH)[:3]
    return marker.evaluate(
        {
            "sys_platform": platform,
            "platform_system": system,
            "os_name": "nt" if os == "windows" else "posix",
            "platform_machine": _MACHINES.get((os, arch), arch),
            "platform_release": "",
            "platform_version": "",
            "python_version": f"{major}.{minor}",
            "python_full_version": f"{major}.{minor}.{patch}",
            "implementation_version": f"{major}.{minor}.{patch}",
            "implementation_name": "cpython",
            "platform_python_implementation": "CPython",
        }
    )
