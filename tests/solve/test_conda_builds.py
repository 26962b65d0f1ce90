"""What conda's solver chooses by itself, on a GPU host."""

import pytest

from tests.support.binaries import library
from tests.support.registries import PYTHON


@pytest.fixture
def lock(workspace):
    def lock(*specs, gpu="A100", expect=0):
        workspace.write({"environment.yml": f"dependencies: [{', '.join(specs)}]\n"})
        target = ("--gpu", gpu, "--driver", "580.95.05", "--arch", "x86_64", "--python", PYTHON)
        result = workspace("init", *target, "--no-install", "--json", expect=expect)
        return [each for each in result.json["findings"] if each["severity"] != "info"]

    return lock


def test_a_cuda_that_has_dropped_the_card_is_kept_out(registries, lock, workspace):
    for version in ("12.9", "13.0"):
        registries.conda("cuda-version", version)
    registries.conda("arrays", "1.0", "cuda-version")

    lock("arrays", gpu="V100")

    assert {each.name: each.version for each in workspace.locked.conda}["cuda-version"] == "12.9"


@pytest.mark.parametrize(("spec", "is_warned"), [("trees", True), ("trees=*=cpu*", False)])
def test_the_cpu_build_of_a_gpu_package_is_named(registries, lock, spec, is_warned):
    registries.conda("cuda-version", "12.9")
    registries.conda("trees", "1.0", "cuda-version", build="cuda129_0")
    registries.conda("trees", "2.0", build="cpu_0")
    assert ["trees=1.0=cuda129_0" in each["hint"] for each in lock(spec)] == [True] * is_warned


@pytest.mark.parametrize(("links", "expect"), [("libtorch_cpu.so", 0), ("libtorch_cuda.so", 3)])
def test_a_cpu_torch_that_a_package_brings_is_named(registries, lock, links, expect):
    registries.conda("cuda-version", "12.9")
    registries.conda_distribution("pytorch", "2.10.0", build="cpu_mkl_0", module="torch")
    registries.conda("conv", "1.0", "cuda-version", "pytorch", files={"lib/conv.so": library("sm_80", links)})

    (finding,) = lock("conv", expect=expect)

    assert (finding["code"], "add torch" in finding["hint"]) == ("cpu-build", True)


def test_a_torch_that_a_package_brings_must_run_on_the_gpu(registries, lock):
    registries.conda_distribution("pytorch", "2.7.1", build="cuda126_mkl_0", module="torch")
    registries.conda("conv", "1.0", "pytorch")
    assert lock("conv", gpu="RTX 5090", expect=3)[0]["code"] == "arch-too-new"


def test_a_programs_kernels_are_read(registries, lock):
    registries.conda("cuda-version", "12.9")
    files = {"bin/mesh": library("sm_90", "libcudart.so.12"), "bin/mesh-gui": "#!/bin/sh\n"}
    registries.conda("mesh", "1.0", "cuda-version", files=files)
    assert lock("mesh", expect=3)[0]["code"] == "arch-dropped"
