# What the wheels of torchvision hold and need. `provision matrix refresh` writes this file.
readings:
  - platform: linux-64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "0.29.2"
        uploaded: "2026-10-28"
        modules: torchvision
        parts:
          - {file: torchvision/_C_stable.so, share: 42, sass: "7.5 8.0 8.6 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.2", links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: torch_new_stable_ivalue}
          - {file: torchvision/image_stable.so, share: 46, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: torch_new_stable_ivalue}
      - version: "0.29.1"
        uploaded: "2026-09-30"
        modules: torchvision
        parts:
          - {file: torchvision/_C_stable.so, share: 41, sass: "7.5 8.0 8.6 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: torch_new_stable_ivalue}
          - {file: torchvision/image_stable.so, share: 47, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: torch_new_stable_ivalue}
      - version: "0.29.0"
        modules: torchvision
        parts:
          - {file: torchvision/_C_stable.so, share: 41, sass: "7.5 8.0 8.6 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: torch_new_stable_ivalue}
          - {file: torchvision/image_stable.so, share: 47, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: torch_new_stable_ivalue}
      - version: "0.28.0"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 43, sass: "7.5 8.0 8.6 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEb _ZTIN3c105ErrorE _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_jb _ZNK3c104cuda10CUDAStream5queryEv _ZN3c1019NotImplementedErrorC1ENS_14SourceLocationENSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE}
          - {file: torchvision/image.so, share: 45, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c107IntType3getEv _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_jb _ZNK3c104cuda10CUDAStream5queryEv}
      - version: "0.27.1"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 43, sass: "7.5 8.0 8.6 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEb _ZTIN3c105ErrorE _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_jb _ZNK3c104cuda10CUDAStream5queryEv}
          - {file: torchvision/image.so, share: 45, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c107IntType3getEv _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_jb _ZNK3c104cuda10CUDAStream5queryEv _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE}
      - version: "0.27.0"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 44, sass: "7.5 8.0 8.6 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEb _ZTIN3c105ErrorE _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_jb _ZNK3c104cuda10CUDAStream5queryEv}
          - {file: torchvision/image.so, share: 45, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c107IntType3getEv _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_jb _ZNK3c104cuda10CUDAStream5queryEv _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE}
      - version: "0.26.0"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 43, sass: "7.5 8.0 8.6 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZNK5torch8autograd4Node4nameB5cxx11Ev _ZTIN3c105ErrorE _ZN5torch8autograd13_wrap_outputsERKSt6vectorIN2at6TensorESaIS3_EERKSt13unordered_setIPN3c1010TensorImplESt4hashISB_ESt8equal_toISB_ESaISB_EESJ_NS9_8ArrayRefISt8optionalIS3_EEERKSt10shared_ptrINS0_4NodeEERKSt8functionIFS5_S5_S5_EESJ_RKST_IFS3_S3_EEb _ZNK3c104cuda10CUDAStream5queryEv}
          - {file: torchvision/image.so, share: 46, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c107IntType3getEv _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_jb _ZNK3c104cuda10CUDAStream5queryEv _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE}
      - version: "0.25.0"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 40, sass: "7.0 7.5 8.0 8.6 9.0 10.0 12.0", cubin: "1.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZNK5torch8autograd4Node4nameB5cxx11Ev _ZTIN3c105ErrorE _ZN5torch8autograd13_wrap_outputsERKSt6vectorIN2at6TensorESaIS3_EERKSt13unordered_setIPN3c1010TensorImplESt4hashISB_ESt8equal_toISB_ESaISB_EESJ_NS9_8ArrayRefISt8optionalIS3_EEERKSt10shared_ptrINS0_4NodeEERKSt8functionIFS5_S5_S5_EESJ_RKST_IFS3_S3_EEb}
          - {file: torchvision/image.so, share: 50, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c107IntType3getEv _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_jb _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE}
      - version: "0.24.1"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 40, sass: "7.0 7.5 8.0 8.6 9.0 10.0 12.0", cubin: "1.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZNK5torch8autograd4Node4nameB5cxx11Ev _ZTIN3c105ErrorE _ZNK3c106SymInt22maybe_as_int_slow_pathEv _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_ib}
          - {file: torchvision/image.so, share: 49, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEab _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_ib}
      - version: "0.24.0"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 40, sass: "7.0 7.5 8.0 8.6 9.0 10.0 12.0", cubin: "1.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZNK5torch8autograd4Node4nameB5cxx11Ev _ZTIN3c105ErrorE _ZNK3c106SymInt22maybe_as_int_slow_pathEv _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_ib}
          - {file: torchvision/image.so, share: 49, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEab _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_ib}
      - version: "0.23.0"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 44, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0 10.0 12.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZNK5torch8autograd4Node4nameB5cxx11Ev _ZTIN3c105ErrorE _ZN5torch8autograd13_wrap_outputsERKSt6vectorIN2at6TensorESaIS3_EERKSt13unordered_setIPN3c1010TensorImplESt4hashISB_ESt8equal_toISB_ESaISB_EESJ_NS9_8ArrayRefISt8optionalIS3_EEERKSt10shared_ptrINS0_4NodeEERKSt8functionIFS5_S5_S5_EESJ_RKST_IFS3_S3_EE _ZN3c104cuda9SetDeviceEab}
          - {file: torchvision/image.so, share: 47, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEab _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_ib}
      - version: "0.22.1"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 39, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.5", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZNK5torch8autograd4Node4nameB5cxx11Ev _ZTIN3c105ErrorE _ZN3c104cuda9SetDeviceEa _ZN5torch6dynamo8autograd22getPyCompilerInterfaceEv}
          - {file: torchvision/image.so, share: 48, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEa _ZNK3c1011StorageImpl27throw_data_ptr_access_errorEv}
      - version: "0.22.0"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 39, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.5", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZNK5torch8autograd4Node4nameB5cxx11Ev _ZTIN3c105ErrorE _ZN3c104cuda9SetDeviceEa _ZN5torch6dynamo8autograd22getPyCompilerInterfaceEv}
          - {file: torchvision/image.so, share: 48, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEa _ZNK3c1011StorageImpl27throw_data_ptr_access_errorEv}
      - version: "0.21.0"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 39, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.4", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSsb _ZTIN3c105ErrorE _ZN3c104cuda9SetDeviceEa _ZN5torch8autograd12VariableInfoC1ERKN2at6TensorEb _ZNK5torch8autograd4Node4nameEv}
          - {file: torchvision/image.so, share: 50, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKSs _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEa _ZNK3c1011StorageImpl27throw_data_ptr_access_errorEv}
      - version: "0.20.1"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 39, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.4", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSsb _ZTIN3c105ErrorE _ZN3c104cuda9SetDeviceEa _ZN2at23SavedTensorDefaultHooks11set_tracingEb _ZN5torch8autograd12VariableInfoC1ERKN2at6TensorE}
          - {file: torchvision/image.so, share: 50, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKSs _ZN3c107IntType3getEv _ZN2at4_ops9from_file4callEN3c1017basic_string_viewIcEESt8optionalIbES5_IlES5_INS2_10ScalarTypeEES5_INS2_6LayoutEES5_INS2_6DeviceEES6_ _ZN3c1021throwNullDataPtrErrorEv}
      - version: "0.20.0"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 39, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.4", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSsb _ZTIN3c105ErrorE _ZN3c104cuda9SetDeviceEa _ZN2at23SavedTensorDefaultHooks11set_tracingEb _ZN5torch8autograd12VariableInfoC1ERKN2at6TensorE}
          - {file: torchvision/image.so, share: 50, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKSs _ZN3c107IntType3getEv _ZN2at4_ops9from_file4callEN3c1017basic_string_viewIcEESt8optionalIbES5_IlES5_INS2_10ScalarTypeEES5_INS2_6LayoutEES5_INS2_6DeviceEES6_ _ZN3c1021throwNullDataPtrErrorEv}
      - version: "0.19.1"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 42, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSsb _ZTIN3c105ErrorE _ZN3c104cuda9SetDeviceEa _ZN5torch8autograd12VariableInfoC1ERKN2at6TensorE _ZNK3c105Error4whatEv}
          - {file: torchvision/image.so, share: 47, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKSs _ZN3c107IntType3getEv _ZN2at4_ops9from_file4callEN3c1017basic_string_viewIcEESt8optionalIbES5_IlES5_INS2_10ScalarTypeEES5_INS2_6LayoutEES5_INS2_6DeviceEES6_ _ZN3c104cuda9SetDeviceEa}
      - version: "0.19.0"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 42, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSsb _ZTIN3c105ErrorE _ZN3c104cuda9SetDeviceEa _ZN5torch8autograd12VariableInfoC1ERKN2at6TensorE _ZNK3c105Error4whatEv}
          - {file: torchvision/image.so, share: 47, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKSs _ZN3c107IntType3getEv _ZN2at4_ops9from_file4callEN3c1017basic_string_viewIcEESt8optionalIbES5_IlES5_INS2_10ScalarTypeEES5_INS2_6LayoutEES5_INS2_6DeviceEES6_ _ZN3c104cuda9SetDeviceEa}
      - version: "0.18.1"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 42, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSs _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEa _ZN3c1015SmallVectorBaseIjE8grow_podEPvmm}
          - {file: torchvision/image.so, share: 47, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKSs _ZN3c107IntType3getEv _ZN2at4_ops9from_file4callEN3c1017basic_string_viewIcEESt8optionalIbES5_IlES5_INS2_10ScalarTypeEES5_INS2_6LayoutEES5_INS2_6DeviceEES6_ _ZN3c104cuda9SetDeviceEa}
      - version: "0.18.0"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 42, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSs _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEa _ZN3c1015SmallVectorBaseIjE8grow_podEPvmm}
          - {file: torchvision/image.so, share: 47, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKSs _ZN3c107IntType3getEv _ZN2at4_ops9from_file4callEN3c1017basic_string_viewIcEESt8optionalIbES5_IlES5_INS2_10ScalarTypeEES5_INS2_6LayoutEES5_INS2_6DeviceEES6_ _ZN3c104cuda9SetDeviceEa}
      - version: "0.17.2"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 41, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSs _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEi _ZNK3c1017SymbolicShapeMeta18init_is_contiguousEv}
          - {file: torchvision/image.so, share: 47, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKSs _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEi _ZNK3c1017SymbolicShapeMeta18init_is_contiguousEv}
      - version: "0.17.1"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 41, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSs _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEi _ZNK3c1017SymbolicShapeMeta18init_is_contiguousEv}
          - {file: torchvision/image.so, share: 47, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKSs _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEi _ZNK3c1017SymbolicShapeMeta18init_is_contiguousEv}
      - version: "0.17.0"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 41, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSs _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEi _ZNK3c1017SymbolicShapeMeta18init_is_contiguousEv}
          - {file: torchvision/image.so, share: 47, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKSs _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEi _ZNK3c1017SymbolicShapeMeta18init_is_contiguousEv}
      - version: "0.16.2"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 39, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSs _ZN3c107IntType3getEv _ZN2at4_ops23_empty_affine_quantized4callEN3c108ArrayRefINS2_6SymIntEEENS2_8optionalINS2_10ScalarTypeEEENS6_INS2_6LayoutEEENS6_INS2_6DeviceEEENS6_IbEEdlNS6_INS2_12MemoryFormatEEE}
          - {file: torchvision/image.so, share: 49, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKSs _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEi _ZN3c1017RegisterOperatorsC1Ev}
      - version: "0.16.1"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 39, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSs _ZN3c107IntType3getEv _ZN2at4_ops23_empty_affine_quantized4callEN3c108ArrayRefINS2_6SymIntEEENS2_8optionalINS2_10ScalarTypeEEENS6_INS2_6LayoutEEENS6_INS2_6DeviceEEENS6_IbEEdlNS6_INS2_12MemoryFormatEEE}
          - {file: torchvision/image.so, share: 49, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKSs _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEi _ZN3c1017RegisterOperatorsC1Ev}
      - version: "0.16.0"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 39, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSs _ZN3c107IntType3getEv _ZN2at4_ops23_empty_affine_quantized4callEN3c108ArrayRefINS2_6SymIntEEENS2_8optionalINS2_10ScalarTypeEEENS6_INS2_6LayoutEEENS6_INS2_6DeviceEEENS6_IbEEdlNS6_INS2_12MemoryFormatEEE}
          - {file: torchvision/image.so, share: 48, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKSs _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEi _ZN3c1017RegisterOperatorsC1Ev}
      - version: "0.15.2"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 40, sass: "3.5 5.0 6.0 7.0 7.5 8.0 8.6", ptx: "5.0", cubin: "1.7", ptx_isa: "7.7", links: libc10.so libc10_cuda.so libcudart.so.11.0 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSs _ZNK3c106SymIntltEl _ZN3c104warnERKNS_7WarningE}
          - {file: torchvision/image.so, share: 47, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKSs _ZN3c107IntType3getEv _ZN3c107WarningC1ENS_7variantIJNS0_11UserWarningENS0_18DeprecationWarningEEEENS_14SourceLocationEPKcb}
      - version: "0.15.1"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 40, sass: "3.5 5.0 6.0 7.0 7.5 8.0 8.6", ptx: "5.0", cubin: "1.7", ptx_isa: "7.7", links: libc10.so libc10_cuda.so libcudart.so.11.0 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSs _ZNK3c106SymIntltEl _ZN3c104warnERKNS_7WarningE}
          - {file: torchvision/image.so, share: 47, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKSs _ZN3c107IntType3getEv _ZN3c107WarningC1ENS_7variantIJNS0_11UserWarningENS0_18DeprecationWarningEEEENS_14SourceLocationEPKcb}
      - version: "0.14.1"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 72, sass: "3.5 5.0 6.0 7.0 7.5 8.0 8.6", ptx: "5.0", cubin: "1.7", ptx_isa: "7.7", links: libc10.so libc10_cuda.so libcudart.so.11.0 libtorch.so libtorch_cpu.so libtorch_cuda_cpp.so libtorch_cuda_cu.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSs _ZN3c107IntType3getEv _ZNK3c104impl13OperatorEntry24assertSignatureIsCorrectENS0_12CppSignatureEb}
          - {file: torchvision/image.so, share: 26, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda_cpp.so libtorch_cuda_cu.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKSs _ZN3c107IntType3getEv _ZN3c106detail19maybe_wrap_dim_slowEllb _ZN3c104impl8GPUTrace9haveStateE}
      - version: "0.14.0"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 72, sass: "3.5 5.0 6.0 7.0 7.5 8.0 8.6", ptx: "5.0", cubin: "1.7", ptx_isa: "7.7", links: libc10.so libc10_cuda.so libcudart.so.11.0 libtorch.so libtorch_cpu.so libtorch_cuda_cpp.so libtorch_cuda_cu.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSs _ZN3c107IntType3getEv _ZNK3c104impl13OperatorEntry24assertSignatureIsCorrectENS0_12CppSignatureEb}
          - {file: torchvision/image.so, share: 26, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda_cpp.so libtorch_cuda_cu.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKSs _ZN3c107IntType3getEv _ZN3c106detail19maybe_wrap_dim_slowEllb _ZN3c104impl8GPUTrace9haveStateE}
  - platform: linux-aarch64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "0.29.2"
        uploaded: "2026-10-28"
        modules: torchvision
        parts:
          - {file: torchvision/_C_stable.so, share: 39, sass: "8.0 9.0 10.0 11.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.2", links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: torch_new_stable_ivalue}
          - {file: torchvision/image_stable.so, share: 50, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: torch_new_stable_ivalue}
      - version: "0.29.1"
        uploaded: "2026-09-30"
        modules: torchvision
        parts:
          - {file: torchvision/_C_stable.so, share: 38, sass: "8.0 9.0 10.0 11.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: torch_new_stable_ivalue}
          - {file: torchvision/image_stable.so, share: 50, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: torch_new_stable_ivalue}
      - version: "0.29.0"
        modules: torchvision
        parts:
          - {file: torchvision/_C_stable.so, share: 38, sass: "8.0 9.0 10.0 11.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: torch_new_stable_ivalue}
          - {file: torchvision/image_stable.so, share: 50, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: torch_new_stable_ivalue}
      - version: "0.28.0"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 41, sass: "8.0 9.0 10.0 11.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEb _ZTIN3c105ErrorE _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_jb _ZNK3c104cuda10CUDAStream5queryEv _ZN3c1019NotImplementedErrorC1ENS_14SourceLocationENSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE}
          - {file: torchvision/image.so, share: 49, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c107IntType3getEv _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_jb _ZNK3c104cuda10CUDAStream5queryEv}
      - version: "0.27.1"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 41, sass: "8.0 9.0 10.0 11.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEb _ZTIN3c105ErrorE _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_jb _ZNK3c104cuda10CUDAStream5queryEv}
          - {file: torchvision/image.so, share: 49, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c107IntType3getEv _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_jb _ZNK3c104cuda10CUDAStream5queryEv _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE}
      - version: "0.27.0"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 41, sass: "8.0 9.0 10.0 11.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEb _ZTIN3c105ErrorE _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_jb _ZNK3c104cuda10CUDAStream5queryEv}
          - {file: torchvision/image.so, share: 49, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c107IntType3getEv _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_jb _ZNK3c104cuda10CUDAStream5queryEv _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE}
      - version: "0.26.0"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 40, sass: "8.0 9.0 10.0 11.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZNK5torch8autograd4Node4nameB5cxx11Ev _ZTIN3c105ErrorE _ZN5torch8autograd13_wrap_outputsERKSt6vectorIN2at6TensorESaIS3_EERKSt13unordered_setIPN3c1010TensorImplESt4hashISB_ESt8equal_toISB_ESaISB_EESJ_NS9_8ArrayRefISt8optionalIS3_EEERKSt10shared_ptrINS0_4NodeEERKSt8functionIFS5_S5_S5_EESJ_RKST_IFS3_S3_EEb _ZNK3c104cuda10CUDAStream5queryEv}
          - {file: torchvision/image.so, share: 50, links: libc10.so libc10_cuda.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c107IntType3getEv _ZN3c104cuda29c10_cuda_check_implementationEiPKcS2_jb _ZNK3c104cuda10CUDAStream5queryEv _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE}
      - version: "0.25.0"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 16, links: libc10.so libtorch.so libtorch_cpu.so libtorch_python.so, torch: _ZNK5torch8autograd4Node4nameB5cxx11Ev _ZTIN3c105ErrorE _ZN5torch8autograd13_wrap_outputsERKSt6vectorIN2at6TensorESaIS3_EERKSt13unordered_setIPN3c1010TensorImplESt4hashISB_ESt8equal_toISB_ESaISB_EESJ_NS9_8ArrayRefISt8optionalIS3_EEERKSt10shared_ptrINS0_4NodeEERKSt8functionIFS5_S5_S5_EESJ_RKST_IFS3_S3_EEb}
          - {file: torchvision/image.so, share: 53, links: libc10.so libtorch.so libtorch_cpu.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c107IntType3getEv _ZNK3c1010TensorImpl15decref_pyobjectEv _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE}
      - version: "0.24.1"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 18, links: libc10.so libtorch.so libtorch_cpu.so libtorch_python.so, torch: _ZNK5torch8autograd4Node4nameB5cxx11Ev _ZTIN3c105ErrorE _ZNK3c106SymInt22maybe_as_int_slow_pathEv _ZN5torch8autograd13_wrap_outputsERKSt6vectorIN2at6TensorESaIS3_EERKSt13unordered_setIPN3c1010TensorImplESt4hashISB_ESt8equal_toISB_ESaISB_EESJ_NS9_8ArrayRefISt8optionalIS3_EEERKSt10shared_ptrINS0_4NodeEERKSt8functionIFS5_S5_S5_EESJ_RKST_IFS3_S3_EE}
          - {file: torchvision/image.so, share: 52, links: libc10.so libtorch.so libtorch_cpu.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c107IntType3getEv _ZNK3c107SymBool14guard_or_falseEPKcl _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE}
      - version: "0.24.0"
        modules: torchvision
        parts:
          - {file: torchvision/_C.so, share: 18, links: libc10.so libtorch.so libtorch_cpu.so libtorch_python.so, torch: _ZNK5torch8autograd4Node4nameB5cxx11Ev _ZTIN3c105ErrorE _ZNK3c106SymInt22maybe_as_int_slow_pathEv _ZN5torch8autograd13_wrap_outputsERKSt6vectorIN2at6TensorESaIS3_EERKSt13unordered_setIPN3c1010TensorImplESt4hashISB_ESt8equal_toISB_ESaISB_EESJ_NS9_8ArrayRefISt8optionalIS3_EEERKSt10shared_ptrINS0_4NodeEERKSt8functionIFS5_S5_S5_EESJ_RKST_IFS3_S3_EE}
          - {file: torchvision/image.so, share: 52, links: libc10.so libtorch.so libtorch_cpu.so libtorch_python.so, torch: _ZN3c106detail14torchCheckFailEPKcS2_jRKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZN3c107IntType3getEv _ZNK3c107SymBool14guard_or_falseEPKcl _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE}
