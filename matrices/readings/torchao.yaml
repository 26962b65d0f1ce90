# What the wheels of torchao hold and need. `provision matrix refresh` writes this file.
readings:
  - platform: linux-64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "0.18.0"
        uploaded: "2026-08-03"
        modules: test torchao
        parts:
          - {file: torchao/_C_cutlass_90a.so, share: 64, sass: "9.0a", cubin: "1.8", links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: torch_delete_list}
          - {file: torchao/_C_mxfp8.so, share: 8, sass: "10.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: torch_dtype_float8_e8m0fnu}
      - version: "0.17.0"
        uploaded: "2026-03-30"
        modules: test torchao
        parts:
          - {file: torchao/_C_cutlass_90a.so, share: 67, sass: "9.0a", cubin: "1.8", links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: torch_delete_list}
          - {file: torchao/_C_mxfp8.so, share: 9, sass: "10.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: torch_dtype_float8_e8m0fnu}
      - version: "0.16.0"
        uploaded: "2026-02-10"
        modules: test torchao
        parts:
          - {file: torchao/_C_cutlass_90a.so, share: 63, sass: "9.0a", cubin: "1.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: torch_delete_list}
          - {file: torchao/_C_mxfp8.so, share: 10, sass: "10.0", ptx: "12.0", cubin: "1.8", ptx_isa: "8.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c107IntType3getEv _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_jb _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE}
      - version: "0.15.0"
        uploaded: "2025-12-18"
        modules: torchao
        parts:
          - {file: torchao/_C.so, share: 54, sass: "8.0 8.6", cubin: "1.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEab _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_ib}
          - {file: torchao/_C_cutlass_100a.so, share: 1, sass: "10.0a", cubin: "1.8", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c1010TensorType3getEv _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_ib _ZNK3c1011StorageImpl27throw_data_ptr_access_errorEv}
          - {file: torchao/_C_cutlass_90a.so, share: 31, sass: "9.0a", cubin: "1.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN3c105ErrorC2ENS_14SourceLocationENSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZTIN3c105ErrorE _ZNK3c106SymInt16sym_ne_slow_pathERKS0_ _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_ib}
          - {file: torchao/_C_mxfp8.so, share: 2, sass: "10.0", ptx: "12.0", cubin: "1.8", ptx_isa: "8.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEab _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_ib}
      - version: "0.14.1"
        uploaded: "2025-10-24"
        modules: torchao
        parts:
          - {file: torchao/_C.so, share: 51, sass: "8.0 8.6", cubin: "1.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEab _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_ib}
          - {file: torchao/_C_cutlass_100a.so, share: 1, sass: "10.0a", cubin: "1.8", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c1010TensorType3getEv _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_ib _ZNK3c1011StorageImpl27throw_data_ptr_access_errorEv}
          - {file: torchao/_C_cutlass_90a.so, share: 29, sass: "9.0a", cubin: "1.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN3c105ErrorC2ENS_14SourceLocationENSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZTIN3c105ErrorE _ZNK3c106SymInt16sym_ne_slow_pathERKS0_ _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_ib}
          - {file: torchao/prototype/mxfp8_cuda.so, share: 3, sass: "10.0", ptx: "12.0", cubin: "1.8", ptx_isa: "8.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c104cuda9GetDeviceEPa _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_ib _ZN3c104cuda9SetDeviceEab}
      - version: "0.14.0"
        uploaded: "2025-10-13"
        modules: torchao
        parts:
          - {file: torchao/_C.so, share: 51, sass: "8.0 8.6", cubin: "1.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEab _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_ib}
          - {file: torchao/_C_cutlass_100a.so, share: 1, sass: "10.0a", cubin: "1.8", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c1010TensorType3getEv _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_ib _ZNK3c1011StorageImpl27throw_data_ptr_access_errorEv}
          - {file: torchao/_C_cutlass_90a.so, share: 29, sass: "9.0a", cubin: "1.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN3c105ErrorC2ENS_14SourceLocationENSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZTIN3c105ErrorE _ZNK3c106SymInt16sym_ne_slow_pathERKS0_ _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_ib}
          - {file: torchao/prototype/mxfp8_cuda.so, share: 3, sass: "10.0", ptx: "12.0", cubin: "1.8", ptx_isa: "8.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c104cuda9GetDeviceEPa _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_ib _ZN3c104cuda9SetDeviceEab}
      - version: "0.13.0"
        uploaded: "2025-09-03"
        modules: torchao
        parts:
          - {file: torchao/_C.so, share: 52, sass: "8.0 8.6", cubin: "1.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEab _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_ib}
          - {file: torchao/_C_cutlass_100a.so, share: 1, sass: "10.0a", cubin: "1.8", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c1010TensorType3getEv _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_ib _ZNK3c1011StorageImpl27throw_data_ptr_access_errorEv}
          - {file: torchao/_C_cutlass_90a.so, share: 30, sass: "9.0a", cubin: "1.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN3c105ErrorC2ENS_14SourceLocationENSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZTIN3c105ErrorE _ZN3c104cuda9SetDeviceEab _ZNK3c106SymInt6sym_neERKS0_}
          - {file: torchao/prototype/mxfp8_cuda.so, share: 1, links: libc10.so libc10_cuda.so libcuda.so.1 libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c104cuda9GetDeviceEPa _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_ib _ZN3c104cuda9SetDeviceEab}
      - version: "0.12.0"
        uploaded: "2025-07-17"
        modules: torchao
        parts:
          - {file: torchao/_C.so, share: 53, sass: "8.0 8.6", cubin: "1.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEab _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_ib}
          - {file: torchao/_C_cutlass_100a.so, share: 1, sass: "10.0a", cubin: "1.8", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c1010TensorType3getEv _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_ib _ZNK3c1011StorageImpl27throw_data_ptr_access_errorEv}
          - {file: torchao/_C_cutlass_90a.so, share: 30, sass: "9.0a", cubin: "1.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN3c105ErrorC2ENS_14SourceLocationENSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZTIN3c105ErrorE _ZN3c104cuda9SetDeviceEab _ZNK3c106SymInt6sym_neERKS0_}
      - version: "0.11.0"
        uploaded: "2025-05-09"
        modules: torchao
        parts:
          - {file: torchao/_C.so, share: 84, sass: "8.0 8.6", cubin: "1.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN3c105ErrorC2ENS_14SourceLocationENSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZTIN3c105ErrorE _ZN3c104cuda9SetDeviceEa _ZNK3c1011StorageImpl27throw_data_ptr_access_errorEv}
      - version: "0.10.0"
        uploaded: "2025-04-07"
        modules: torchao
        parts:
          - {file: torchao/_C.so, share: 86, sass: "8.0 8.6", cubin: "1.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN3c105ErrorC2ENS_14SourceLocationENSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZTIN3c105ErrorE _ZN3c104cuda9SetDeviceEa _ZNK3c1011StorageImpl27throw_data_ptr_access_errorEv}
      - version: "0.9.0"
        uploaded: "2025-02-28"
        modules: torchao
        parts:
          - {file: torchao/_C.so, share: 83, sass: "8.0 8.6 9.0", cubin: "1.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN3c105ErrorC2ENS_14SourceLocationESs _ZTIN3c105ErrorE _ZN3c104cuda9SetDeviceEa _ZNK3c1011StorageImpl27throw_data_ptr_access_errorEv}
      - version: "0.8.0"
        uploaded: "2025-01-15"
        modules: torchao
        parts:
          - {file: torchao/_C.so, share: 79, sass: "8.0 8.6 9.0", cubin: "1.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKSs _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEa _ZNK3c1011StorageImpl27throw_data_ptr_access_errorEv}
      - version: "0.7.0"
        uploaded: "2024-12-10"
        modules: torchao
        parts:
          - {file: torchao/_C.so, share: 85, sass: "8.0 8.6 9.0", cubin: "1.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKSs _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEa _ZN3c1021throwNullDataPtrErrorEv}
