# What the wheels of libraft-cu13 hold and need. `provision matrix refresh` writes this file.
readings:
  - platform: linux-64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "26.10.0"
        modules: libraft
        parts:
          - {file: libraft/lib64/libraft.so, share: 100, sass: "7.5 8.0 8.6 9.0a 10.0f 12.0 12.0a", ptx: "12.0", cubin: "1.8", ptx_isa: "9.3", links: libcublas.so.13 libcublasLt.so.13 libcurand.so.10 libcusolver.so.12 libcusparse.so.12 libnvJitLink.so.13 librapids_logger.so librmm.so}
