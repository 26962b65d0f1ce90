# What the wheels of sglang hold and need. `provision matrix refresh` writes this file.
readings:
  - platform: linux-64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "1.0.1"
        modules: sglang
        parts:
          - {file: sglang/srt/mem_cache/rust_tree_core/mem_cache.so, share: 4, links: libc10.so libtorch_cpu.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE THPVariableClass _ZNK3c1010TensorImpl15decref_pyobjectEv}
      - version: "0.5.23"
        modules: sglang
        parts:
          - {file: sglang/srt/mem_cache/rust_tree_core/mem_cache.so, share: 3, links: libc10.so libtorch_cpu.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE THPVariableClass _ZNK3c1010TensorImpl15decref_pyobjectEv}
