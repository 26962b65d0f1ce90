# What the wheels of cuda-core hold and need. `provision matrix refresh` writes this file.
readings:
  - platform: linux-64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "1.3.1"
        uploaded: "2026-11-18"
        modules: cuda/core
        parts:
          - {file: cuda/core/cu12/_tensor_bridge.so, share: 1, torch: aoti_torch_get_dim}
          - {file: cuda/core/cu13/_tensor_bridge.so, share: 1, torch: aoti_torch_get_dim}
      - version: "1.2.2"
        uploaded: "2026-10-16"
        modules: cuda/core
        parts:
          - {file: cuda/core/cu12/_tensor_bridge.so, share: 1, torch: aoti_torch_get_dim}
          - {file: cuda/core/cu13/_tensor_bridge.so, share: 1, torch: aoti_torch_get_dim}
