# What the wheels of libcugraph-cu12 hold and need. `provision matrix refresh` writes this file.
readings:
  - platform: linux-64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "26.10.0"
        modules: libcugraph
        parts:
          - {file: libcugraph/lib64/libcugraph.so, share: 99, sass: "7.0 7.5 8.0 8.6 9.0a 10.0f 12.0 12.0a", ptx: "12.0", cubin: "1.7", ptx_isa: "8.8", links: libcublas.so.12 libcublasLt.so.12 libcurand.so.10 libcusolver.so.11 libcusparse.so.12 libcuvs.so libkvikio.so libnvJitLink.so.12 libraft.so librapids_logger.so librmm.so}
          - {file: libcugraph/lib64/libcugraph_common.so, share: 20, sass: "7.0 7.5 8.0 8.6 9.0a 10.0f 12.0 12.0a", ptx: "12.0", cubin: "1.7", ptx_isa: "8.8", links: libcublas.so.12 libcublasLt.so.12 libcurand.so.10 libcusolver.so.11 libcusparse.so.12 libcuvs.so libkvikio.so libnvJitLink.so.12 libraft.so librapids_logger.so librmm.so}
