import shutil
from pathlib import Path

import pytest

from provisioner.binaries.kernels import read_kernels
from provisioner.lock.file import read_lock
from tests.support.papers import commit, git, served, tiny_package, write_files

PAPER = {
    "requirements.txt": "torch==1.4.0\r\nsklearn==0.0\r\n".encode("utf-16"),
    "README.md": "Tested with Python 3.7 and CUDA 10.1.",
    "train.py": "import torch\nimport sklearn",
}


def test_plan_reads_and_resolves_and_does_nothing_else(provision, tmp_path):
    paper = tmp_path / "mon café"
    commit(paper, "2020-02-02", PAPER)
    answer = provision("reproduce", paper, "--plan", "--gpu=V100", "--json", expect=0).json
    assert (answer["as_of"], answer["original"]["python"], answer["original"]["cuda"]) == (
        "2020-02-02",
        "3.7",
        "10.1",
    )
    assert answer["original"]["frameworks"] == [
        {"framework": "torch", "version": "1.4.0", "evidence": "requirements.txt, line 1"}
    ]
    assert (answer["plan"]["status"], answer["plan"]["builds"][0]["version"]) == ("ok", "1.4.0")
    assert [(change["from"], change["to"]) for change in answer["changes"]] == [
        ("sklearn==0.0", "scikit-learn")
    ]
    assert git(paper, "status", "--porcelain", "--ignored") == ""


def test_a_refusal_exits_3_and_writes_nothing(provision, tmp_path):
    result = provision("reproduce", write_files(tmp_path, PAPER), "--gpu=RTX 3090", expect=3)
    assert "torch 1.4.0" in result.stdout
    assert all(offer in result.stderr for offer in ("--adapt", "--cpu", "the original runs on"))
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(PAPER)


def test_another_framework_is_told_so(provision, tmp_path):
    result = provision("reproduce", write_files(tmp_path, {"net.py": "import caffe"}), "--json", expect=3)
    assert (result.codes, result.json["original"]["frameworks"]) == (["framework-unsupported"], [])


@pytest.mark.registry
def test_a_python_2_project_installs(provision, tmp_path):
    code = "import six\nimport termcolor\nimport dateutil\nprint 'trained with six', six.__version__"
    commit(tmp_path / "paper", "2016-06-01", {"train.py": code})
    provision("reproduce", "paper", "--cpu", expect=0)
    ran = provision("run", "--", "python", "train.py", cwd=tmp_path / "paper", expect=0)
    assert ran.stdout == "trained with six 1.10.0\n"
    lock = read_lock(tmp_path / "paper" / "conda-lock.yml")
    packages = {package.name: package for package in lock.pip}
    assert (lock.python.text, packages["termcolor"].is_source) == ("2.7", True)
    assert list(packages["python-dateutil"].dependencies) == ["six"]
    provision("verify", cwd=tmp_path / "paper", expect=0)
    assert provision("sync", "--reinstall", "--json", cwd=tmp_path / "paper", expect=0).codes == []


@pytest.mark.registry
def test_the_scripts_of_a_repository_that_is_a_package_can_import_it(provision, tmp_path):
    files = {
        "setup.py": "raise SystemExit('never run')",
        "requirements.txt": "six\n-e .",
        "src/model/__init__.py": "SIZE = 7",
        "scripts/train.py": "import model\nprint(model.SIZE)",
    }
    commit(tmp_path, "2021-03-01", files)
    assert provision("reproduce", ".", "--cpu", "--json", expect=0).json["changes"] == []
    assert "already in" in provision("sync", expect=0).stdout
    assert provision("run", "--", "python", "scripts/train.py", expect=0).stdout == "7\n"


@pytest.mark.registry
@pytest.mark.parametrize(
    ("name", "day", "version"), [("pandas", "2018-09-01", "0.23.4"), ("gym", "2021-12-01", "0.21.0")]
)
def test_a_release_whose_metadata_uv_refuses_still_installs(provision, tmp_path, name, day, version):
    commit(tmp_path, day, {"train.py": f"import {name}", "README.md": "Python 3.7"})
    checks = provision("reproduce", ".", "--cpu", "--json", expect=0).json["checks"]
    assert {"name": f"{name} import", "status": "passed", "detail": f"version {version}"} in checks


@pytest.fixture
def tool(tmp_path):
    """The address of a package's repository, and the commit that it stood at in 2021."""
    then = commit(tmp_path / "tool", "2021-01-01", tiny_package("tool", "1.0"))
    commit(tmp_path / "tool", "2024-01-01", tiny_package("tool", "2.0"))
    with served(tmp_path / "tool") as url:
        yield url, then


@pytest.mark.registry
def test_a_cloned_paper_with_broken_pins_and_a_git_dependency_becomes_a_project(provision, tmp_path, tool):
    url, then = tool
    lines = f"requests==2.25.1\nidna==3.1\nsix==1.15.99\ngit+{url}"
    files = {"requirements.txt": lines, "README.md": "Python 3.8", "main.py": "import requests, tool"}
    first = commit(tmp_path / "origin", "2021-03-01", files)
    commit(tmp_path / "origin", "2024-01-01", {"requirements.txt": "requests"})

    arguments = (
        "reproduce",
        (tmp_path / "origin").as_uri(),
        "--ref",
        first,
        "-o",
        "paper",
        "--cpu",
        "--json",
    )
    answer = provision(*arguments, expect=0).json
    changed = {change["package"]: change["to"] for change in answer["changes"]}
    assert changed.pop("tool").endswith(then)
    assert changed == {"six": "six==1.15.*", "idna": "idna"}
    assert {"requests import", "tool import"} <= {
        check["name"] for check in answer["checks"] if check["status"] == "passed"
    }

    paper = tmp_path / "paper"
    assert "idna==3.1 -> idna: it cannot be installed beside" in (paper / "provision-report.md").read_text()
    assert git(paper, "diff", "--stat") == ""
    provision("lock", "--check", cwd=paper, expect=0)
    assert "FROM " in provision("export", "dockerfile", cwd=paper, expect=0).stdout


EXTENSION = {
    "requirements.txt": "torch==2.1.2",
    "train.py": "import torch\nimport doubling",
    "ops/setup.py": """
        from setuptools import setup
        from torch.utils.cpp_extension import BuildExtension, CUDAExtension

        modules = [CUDAExtension("doubling", ["doubling.cu"])]
        setup(name="doubling", ext_modules=modules, cmdclass={"build_ext": BuildExtension})
        """,
    "ops/doubling.cu": """
        #include <ATen/core/Tensor.h>
        #include <ATen/cuda/CUDAContext.h>
        #include <Python.h>

        __global__ void twice(float* values) { values[threadIdx.x] *= 2; }
        void run(at::Tensor values) {
          twice<<<1, values.numel(), 0, at::cuda::getCurrentCUDAStream()>>>(values.data_ptr<float>());
        }
        static PyModuleDef module = {PyModuleDef_HEAD_INIT, "doubling"};
        PyMODINIT_FUNC PyInit_doubling() { return PyModule_Create(&module); }
        """,
}


@pytest.mark.stacks
def test_a_cuda_extension_compiles_for_the_target_with_the_environments_nvcc(provision, tmp_path):
    commit(tmp_path, "2024-01-20", EXTENSION)
    try:
        result = provision("reproduce", ".", "--gpu=RTX 3090", "--json", expect=0)
        assert "extension-built" in result.codes, result.stdout
        assert "which runs its setup.py" in result.stderr
        where = "import os, torch, doubling; print(doubling.__file__); print(os.environ['CUDA_HOME'])"
        library, cuda_home = provision("run", "--", "python", "-c", where, expect=0).stdout.splitlines()
        assert list(map(str, read_kernels(Path(library)).sass)) == ["8.6"]
        assert Path(cuda_home).is_relative_to(tmp_path)
        assert "already in" in provision("sync", expect=0).stdout
        assert git(tmp_path, "status", "--porcelain", "ops") == ""
    finally:
        shutil.rmtree(tmp_path / ".provision", ignore_errors=True)
