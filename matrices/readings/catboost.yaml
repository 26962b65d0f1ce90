# What the wheels of catboost hold and need. `provision matrix refresh` writes this file.
readings:
  - platform: linux-64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "1.2.10"
        modules: catboost
        parts:
          - {file: catboost/_catboost.so, share: 99, sass: "6.1 7.5 8.0 8.6 8.9 9.0", ptx: "3.5 5.0 6.0 7.0 9.0", cubin: "1.7", ptx_isa: "7.8"}
      - version: "1.2.9"
        modules: catboost
        parts:
          - {file: catboost/_catboost.so, share: 99, sass: "6.1 7.5 8.0 8.6 8.9 9.0", ptx: "3.5 5.0 6.0 7.0 9.0", cubin: "1.7", ptx_isa: "7.8"}
      - version: "1.2.8"
        modules: catboost
        parts:
          - {file: catboost/_catboost.so, share: 99, sass: "3.5 5.2 6.1 7.0 8.0 8.6 8.9 9.0", ptx: "5.0 6.0 6.1 7.0", cubin: "1.7", ptx_isa: "7.8"}
      - version: "1.2.7"
        modules: catboost
        parts:
          - {file: catboost/_catboost.so, share: 99, sass: "3.5 5.2 6.1 7.0 8.0 8.6 8.9 9.0", ptx: "5.0 6.0 6.1 7.0", cubin: "1.7", ptx_isa: "7.8"}
