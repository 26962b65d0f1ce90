# What the wheels of libcuvs-cu12 hold and need. `provision matrix refresh` writes this file.
readings:
  - platform: linux-64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "26.10.0"
        modules: libcuvs
        parts:
          - {file: libcuvs/lib64/libcuvs.so, share: 100, sass: "7.0 7.5 8.0 8.6 9.0a 10.0f 12.0 12.0a", ptx: "12.0", cubin: "1.7", ptx_isa: "8.8", links: libcublas.so.12 libcublasLt.so.12 libcurand.so.10 libcusolver.so.11 libcusparse.so.12 libkvikio.so libnccl.so.2 libnvJitLink.so.12 libnvrtc.so.12 librapids_logger.so librmm.so}
