# What the wheels of xgrammar hold and need. `provision matrix refresh` writes this file.
readings:
  - platform: linux-64
    evidence: measured, a wheel on PyPI; that the other releases are alike is inferred
    rows:
      - modules: xgrammar
