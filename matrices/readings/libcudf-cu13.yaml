# What the wheels of libcudf-cu13 hold and need. `provision matrix refresh` writes this file.
readings:
  - platform: linux-64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "26.10.2"
        modules: libcudf
        parts:
          - {file: libcudf/lib64/libcudf.so, share: 100, sass: "7.5 8.0 8.6 9.0a 10.0f 12.0 12.0a", ptx: "12.0", cubin: "1.8", ptx_isa: "9.3", links: libkvikio.so libnvJitLink.so.13 libnvcomp.so.5 libnvrtc.so.13 librapids_logger.so librmm.so}
