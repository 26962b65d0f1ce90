"""Nothing is kept for longer than its server allows."""

import copy
import hashlib
from dataclasses import replace
from types import SimpleNamespace

import pytest

from provisioner.registry.index import PackageIndex
from provisioner.registry.settings import Registries
from provisioner.solve.backends.uv_solver import PypiSolver
from tests.support.registries import _Handler


def test_a_listing_without_cache_headers_is_fetched_by_each_lock(workspace, registries):
    registries.wheel("app", "1.0")
    workspace.lock("app")
    registries.wheel("app", "2.0")
    registries.conda("pip", "26.0", "python")
    workspace("lock", "--upgrade")
    versions = {package.name: package.version for package in workspace.locked.packages}
    assert (versions["app"], versions["pip"]) == ("2.0", "26.0")


@pytest.fixture
def unhashed(registries, monkeypatch):
    """A file with no listed hash, whose server sends `headers`."""
    registries.wheel("app", "1.0", hashed=False)
    file = SimpleNamespace(path="/simple/files/app-1.0-py3-none-any.whl", headers={})
    end_headers = _Handler.end_headers

    def with_headers(handler):
        for name, value in file.headers.items():
            handler.send_header(name, value)
        end_headers(handler)

    monkeypatch.setattr(_Handler, "end_headers", with_headers)
    return file


def sha256_in_a_new_command():
    index = PackageIndex(Registries.load())
    return index.facts.sha256(*index.files("app"))


@pytest.mark.parametrize(
    ("headers", "downloads"), [({"ETag": "1"}, 1), ({}, 2), ({"ETag": "1", "Cache-Control": "no-store"}, 2)]
)
def test_a_files_hash_is_kept_only_under_a_validator(registries, unhashed, headers, downloads):
    unhashed.headers = headers
    assert sha256_in_a_new_command() == sha256_in_a_new_command()
    assert len(registries.downloads()) == downloads


def test_a_replaced_file_is_read_again(registries, unhashed):
    unhashed.headers = {"ETag": "1"}
    sha256_in_a_new_command()
    registries.wheel("app", "1.0", hashed=False, index="new", files={"app.py": "origin = 'new 1.0'\n"})
    content = registries.files[unhashed.path] = registries.files[unhashed.path.replace("simple", "new")]
    unhashed.headers = {"ETag": "2"}
    assert sha256_in_a_new_command() == hashlib.sha256(content).hexdigest()


def test_an_older_page_from_another_server_of_a_mirror_fails_no_lock(registries, workspace, monkeypatch):
    registries.wheel("codec", "1.0")
    older = copy.deepcopy(registries.listings)
    registries.wheel("codec", "2.0")
    dependants = PypiSolver.dependants

    def after_a_stale_solve(solver, job, *others):
        with monkeypatch.context() as stale:
            stale.setattr(registries, "listings", older)
            solver.solve(replace(job, requirements=("codec<2",)))
        return dependants(solver, job, *others)

    monkeypatch.setattr(PypiSolver, "dependants", after_a_stale_solve)
    workspace.lock("codec")

    assert workspace.pins == {"codec": "2.0"}
