"""From the fields of `provision.yaml` to a Manifest."""

from __future__ import annotations

from functools import partial

from provisioner.host.profile import host_from_fields
from provisioner.matrix.tables import Matrix
from provisioner.project import values
from provisioner.project.folder import MANIFEST_NAME
from provisioner.project.model import Manifest
from provisioner.project.settings import image_settings, run_defaults
from provisioner.resolve.request import Request, Spec
from provisioner.storage.fields import Fields, flag


def manifest_from(fields: Fields, matrix: Matrix) -> Manifest:
    spec = partial(Spec.parse, origin=MANIFEST_NAME)
    sources = fields.each("sources", lambda text: ",".join(values.sources([text])))
    request = Request(
        packages=fields.each("packages", spec),
        conda=fields.each("conda", values.conda_spec),
        extensions=fields.each("extensions", spec),
        nvcc=bool(fields.optional("nvcc", flag)),
        python=fields.optional("python", values.python_version),
        cuda=fields.optional("cuda", values.cuda_version),
        cpu=bool(fields.optional("cpu", flag)),
        as_of=fields.optional("as_of", values.day),
        sources=values.sources(sources),
        channels=fields.each("channels", str),
    )
    return Manifest(
        request=request,
        hosts=tuple(host_from_fields(host, matrix) for host in fields.sections("hosts")),
        name=fields.optional("name", str),
        imports=fields.each("imports", values.module_name),
        skip_imports=fields.each("skip_imports", str),
        run=run_defaults(fields),
        image=image_settings(fields),
    )
