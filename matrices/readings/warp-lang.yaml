# What the wheels of warp-lang hold and need. `provision matrix refresh` writes this file.
readings:
  - platform: linux-64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "1.20.1"
        modules: warp
        parts:
          - {file: warp/bin/warp.so, share: 78, sass: "7.5 8.0 8.6 8.9 9.0 10.0 12.0", ptx: "7.5 12.1", cubin: "1.8", ptx_isa: "9.4"}
