# What the wheels of libnvforest-cu12 hold and need. `provision matrix refresh` writes this file.
readings:
  - platform: linux-64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "26.10.0"
        modules: libnvforest
        parts:
          - {file: libnvforest/lib64/libnvforest.so, share: 100, sass: "7.0 7.5 8.0 8.6 9.0a 10.0f 12.0 12.0a", ptx: "12.0", cubin: "1.7", ptx_isa: "8.8", links: librapids_logger.so librmm.so}
