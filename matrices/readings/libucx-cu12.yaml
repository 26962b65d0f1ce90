# What the wheels of libucx-cu12 hold and need. `provision matrix refresh` writes this file.
readings:
  - platform: linux-64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "1.21.0"
        modules: libucx
        parts:
          - {file: libucx/lib/ucx/libucm_cuda.so.0.0.0, share: 6, links: libcuda.so.1}
          - {file: libucx/lib/ucx/libuct_cuda.so.0.0.0, share: 20, links: libcuda.so.1 libnvidia-ml.so.1}
          - {file: libucx/lib/ucx/libucx_perftest_cuda.so.0.0.0, share: 96, sass: "7.0 7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "12.0", cubin: "1.7", ptx_isa: "8.8"}
