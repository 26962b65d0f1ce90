# What the wheels of torchaudio hold and need. `provision matrix refresh` writes this file.
readings:
  - platform: linux-64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "2.11.1"
        uploaded: "2026-10-28"
        modules: torchaudio
        parts:
          - {file: torchaudio/lib/_torchaudio.so, share: 0, links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: torch_library_impl}
          - {file: torchaudio/lib/libtorchaudio.so, share: 23, sass: "7.5 8.0 8.6 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.2", links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: torch_new_stable_ivalue}
          - {file: torchaudio/lib/torchaudio_prefixctc.so, share: 65, sass: "7.5 8.0 8.6 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.2", links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: torch_delete_list}
      - version: "2.11.0"
        uploaded: "2026-03-23"
        modules: torchaudio
        parts:
          - {file: torchaudio/lib/_torchaudio.so, share: 0, links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: torch_library_impl}
          - {file: torchaudio/lib/libtorchaudio.so, share: 23, sass: "7.5 8.0 8.6 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: torch_dtype_float8_e8m0fnu}
          - {file: torchaudio/lib/torchaudio_prefixctc.so, share: 65, sass: "7.5 8.0 8.6 9.0 10.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: torch_delete_list}
      - version: "2.10.0"
        modules: torchaudio
        parts:
          - {file: torchaudio/lib/libtorchaudio.so, share: 23, sass: "7.0 7.5 8.0 8.6 9.0 10.0 12.0", cubin: "1.7", links: libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: torch_delete_list}
          - {file: torchaudio/lib/libctc_prefix_decoder.so, share: 67, sass: "7.0 7.5 8.0 8.6 9.0 10.0 12.0", cubin: "1.7", links: libc10_cuda.so libcudart.so.12 libtorch_python.so}
      - version: "2.9.1"
        modules: torchaudio
        parts:
          - {file: torchaudio/lib/libtorchaudio.so, share: 27, sass: "7.0 7.5 8.0 8.6 9.0 10.0 12.0", cubin: "1.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEb _ZTIN3c105ErrorE _ZNK3c106SymInt16sym_ne_slow_pathERKS0_ _ZN3c1013MessageLoggerC1EPKcii}
          - {file: torchaudio/lib/libctc_prefix_decoder.so, share: 63, sass: "7.0 7.5 8.0 8.6 9.0 10.0 12.0", cubin: "1.7", links: libc10_cuda.so libcudart.so.12 libtorch_python.so}
      - version: "2.9.0"
        modules: torchaudio
        parts:
          - {file: torchaudio/lib/libtorchaudio.so, share: 27, sass: "7.0 7.5 8.0 8.6 9.0 10.0 12.0", cubin: "1.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEb _ZTIN3c105ErrorE _ZNK3c106SymInt16sym_ne_slow_pathERKS0_ _ZN3c1013MessageLoggerC1EPKcii}
          - {file: torchaudio/lib/libctc_prefix_decoder.so, share: 63, sass: "7.0 7.5 8.0 8.6 9.0 10.0 12.0", cubin: "1.7", links: libc10_cuda.so libcudart.so.12 libtorch_python.so}
      - version: "2.8.0"
        modules: torchaudio torio
        parts:
          - {file: torchaudio/lib/libtorchaudio.so, share: 22, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0 10.0 12.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.7", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZNK5torch8autograd4Node4nameB5cxx11Ev _ZTIN3c105ErrorE _ZN5torch8autograd13_wrap_outputsERKSt6vectorIN2at6TensorESaIS3_EERKSt13unordered_setIPN3c1010TensorImplESt4hashISB_ESt8equal_toISB_ESaISB_EESJ_NS9_8ArrayRefISt8optionalIS3_EEERKSt10shared_ptrINS0_4NodeEERKSt8functionIFS5_S5_S5_EESJ_RKST_IFS3_S3_EE _ZN3c104cuda9SetDeviceEab _ZNK3c106SymInt6sym_neERKS0_}
          - {file: torchaudio/lib/_torchaudio_sox.so, share: 3, links: libc10.so libsox.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c105ErrorC2ENS_14SourceLocationENSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZTIN3c105ErrorE _ZNK3c106SymInt6sym_neERKS0_ _ZNK3c105Error4whatEv}
          - {file: torchaudio/lib/libctc_prefix_decoder.so, share: 45, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0 10.0 12.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.7", links: libc10_cuda.so libcudart.so.12 libtorch_python.so}
          - {file: torio/lib/_torio_ffmpeg4.so, share: 7, links: libavcodec.so.58 libavdevice.so.58 libavfilter.so.7 libavformat.so.58 libavutil.so.56 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZTIN3c105ErrorE _ZNK3c106SymInt6sym_neERKS0_ _ZNK3c1011StorageImpl27throw_data_ptr_access_errorEv}
          - {file: torio/lib/_torio_ffmpeg5.so, share: 7, links: libavcodec.so.59 libavdevice.so.59 libavfilter.so.8 libavformat.so.59 libavutil.so.57 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZTIN3c105ErrorE _ZNK3c106SymInt6sym_neERKS0_ _ZNK3c1011StorageImpl27throw_data_ptr_access_errorEv}
          - {file: torio/lib/_torio_ffmpeg6.so, share: 7, links: libavcodec.so.60 libavdevice.so.60 libavfilter.so.9 libavformat.so.60 libavutil.so.58 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZTIN3c105ErrorE _ZNK3c106SymInt6sym_neERKS0_ _ZNK3c1011StorageImpl27throw_data_ptr_access_errorEv}
      - version: "2.7.1"
        modules: torchaudio torio
        parts:
          - {file: torchaudio/lib/libtorchaudio.so, share: 21, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.5", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZNK5torch8autograd4Node4nameB5cxx11Ev _ZTIN3c105ErrorE _ZN3c104cuda9SetDeviceEa _ZN5torch6dynamo8autograd22getPyCompilerInterfaceEv}
          - {file: torchaudio/lib/_torchaudio_sox.so, share: 3, links: libc10.so libsox.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c105ErrorC2ENS_14SourceLocationENSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZTIN3c105ErrorE _ZNK3c106SymInt6sym_neERKS0_ _ZNK3c105Error4whatEv}
          - {file: torchaudio/lib/libctc_prefix_decoder.so, share: 38, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.5", links: libc10_cuda.so libcudart.so.12 libtorch_python.so}
          - {file: torio/lib/_torio_ffmpeg4.so, share: 9, links: libavcodec.so.58 libavdevice.so.58 libavfilter.so.7 libavformat.so.58 libavutil.so.56 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZTIN3c105ErrorE _ZNK3c106SymInt6sym_neERKS0_ _ZNK3c1011StorageImpl27throw_data_ptr_access_errorEv}
          - {file: torio/lib/_torio_ffmpeg5.so, share: 9, links: libavcodec.so.59 libavdevice.so.59 libavfilter.so.8 libavformat.so.59 libavutil.so.57 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZTIN3c105ErrorE _ZNK3c106SymInt6sym_neERKS0_ _ZNK3c1011StorageImpl27throw_data_ptr_access_errorEv}
          - {file: torio/lib/_torio_ffmpeg6.so, share: 9, links: libavcodec.so.60 libavdevice.so.60 libavfilter.so.9 libavformat.so.60 libavutil.so.58 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZTIN3c105ErrorE _ZNK3c106SymInt6sym_neERKS0_ _ZNK3c1011StorageImpl27throw_data_ptr_access_errorEv}
      - version: "2.7.0"
        modules: torchaudio torio
        parts:
          - {file: torchaudio/lib/libtorchaudio.so, share: 21, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.5", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZNK5torch8autograd4Node4nameB5cxx11Ev _ZTIN3c105ErrorE _ZN3c104cuda9SetDeviceEa _ZN5torch6dynamo8autograd22getPyCompilerInterfaceEv}
          - {file: torchaudio/lib/_torchaudio_sox.so, share: 3, links: libc10.so libsox.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c105ErrorC2ENS_14SourceLocationENSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZTIN3c105ErrorE _ZNK3c106SymInt6sym_neERKS0_ _ZNK3c105Error4whatEv}
          - {file: torchaudio/lib/libctc_prefix_decoder.so, share: 38, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.5", links: libc10_cuda.so libcudart.so.12 libtorch_python.so}
          - {file: torio/lib/_torio_ffmpeg4.so, share: 9, links: libavcodec.so.58 libavdevice.so.58 libavfilter.so.7 libavformat.so.58 libavutil.so.56 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZTIN3c105ErrorE _ZNK3c106SymInt6sym_neERKS0_ _ZNK3c1011StorageImpl27throw_data_ptr_access_errorEv}
          - {file: torio/lib/_torio_ffmpeg5.so, share: 9, links: libavcodec.so.59 libavdevice.so.59 libavfilter.so.8 libavformat.so.59 libavutil.so.57 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZTIN3c105ErrorE _ZNK3c106SymInt6sym_neERKS0_ _ZNK3c1011StorageImpl27throw_data_ptr_access_errorEv}
          - {file: torio/lib/_torio_ffmpeg6.so, share: 9, links: libavcodec.so.60 libavdevice.so.60 libavfilter.so.9 libavformat.so.60 libavutil.so.58 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE _ZTIN3c105ErrorE _ZNK3c106SymInt6sym_neERKS0_ _ZNK3c1011StorageImpl27throw_data_ptr_access_errorEv}
      - version: "2.6.0"
        modules: torchaudio torio
        parts:
          - {file: torchaudio/lib/libtorchaudio.so, share: 20, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.4", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSsb _ZTIN3c105ErrorE _ZN3c104cuda9SetDeviceEa _ZN5torch8autograd12VariableInfoC1ERKN2at6TensorEb _ZNK5torch8autograd4Node4nameEv}
          - {file: torchaudio/lib/_torchaudio_sox.so, share: 3, links: libc10.so libsox.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c105ErrorC2ENS_14SourceLocationESs _ZTIN3c105ErrorE _ZNK3c106SymInt6sym_neERKS0_ _ZNK3c105Error4whatEv}
          - {file: torchaudio/lib/libctc_prefix_decoder.so, share: 40, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.4", links: libc10_cuda.so libcudart.so.12 libtorch_python.so}
          - {file: torio/lib/_torio_ffmpeg4.so, share: 9, links: libavcodec.so.58 libavdevice.so.58 libavfilter.so.7 libavformat.so.58 libavutil.so.56 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZTIN3c105ErrorE _ZNK3c106SymInt6sym_neERKS0_ _ZNK3c1011StorageImpl27throw_data_ptr_access_errorEv}
          - {file: torio/lib/_torio_ffmpeg5.so, share: 9, links: libavcodec.so.59 libavdevice.so.59 libavfilter.so.8 libavformat.so.59 libavutil.so.57 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZTIN3c105ErrorE _ZNK3c106SymInt6sym_neERKS0_ _ZNK3c1011StorageImpl27throw_data_ptr_access_errorEv}
          - {file: torio/lib/_torio_ffmpeg6.so, share: 9, links: libavcodec.so.60 libavdevice.so.60 libavfilter.so.9 libavformat.so.60 libavutil.so.58 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZTIN3c105ErrorE _ZNK3c106SymInt6sym_neERKS0_ _ZNK3c1011StorageImpl27throw_data_ptr_access_errorEv}
      - version: "2.5.1"
        modules: torchaudio torio
        parts:
          - {file: torchaudio/lib/libtorchaudio.so, share: 20, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.4", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSsb _ZTIN3c105ErrorE _ZN2at4_ops9fft_irfft4callERKNS_6TensorESt8optionalIN3c106SymIntEElS5_INS6_17basic_string_viewIcEEE _ZN2at23SavedTensorDefaultHooks11set_tracingEb}
          - {file: torchaudio/lib/_torchaudio_sox.so, share: 3, links: libc10.so libsox.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c105ErrorC2ENS_14SourceLocationESs _ZTIN3c105ErrorE _ZNK3c106SymInt6sym_neERKS0_ _ZNK3c105Error4whatEv}
          - {file: torchaudio/lib/libctc_prefix_decoder.so, share: 40, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.4", links: libc10_cuda.so libcudart.so.12 libtorch_python.so}
          - {file: torio/lib/_torio_ffmpeg4.so, share: 9, links: libavcodec.so.58 libavdevice.so.58 libavfilter.so.7 libavformat.so.58 libavutil.so.56 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZTIN3c105ErrorE _ZNK3c106SymInt6sym_neERKS0_ _ZNK3c105Error4whatEv}
          - {file: torio/lib/_torio_ffmpeg5.so, share: 9, links: libavcodec.so.59 libavdevice.so.59 libavfilter.so.8 libavformat.so.59 libavutil.so.57 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZTIN3c105ErrorE _ZNK3c106SymInt6sym_neERKS0_ _ZNK3c105Error4whatEv}
          - {file: torio/lib/_torio_ffmpeg6.so, share: 9, links: libavcodec.so.60 libavdevice.so.60 libavfilter.so.9 libavformat.so.60 libavutil.so.58 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZTIN3c105ErrorE _ZNK3c106SymInt6sym_neERKS0_ _ZNK3c105Error4whatEv}
      - version: "2.5.0"
        modules: torchaudio torio
        parts:
          - {file: torchaudio/lib/libtorchaudio.so, share: 20, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.4", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSsb _ZTIN3c105ErrorE _ZN2at4_ops9fft_irfft4callERKNS_6TensorESt8optionalIN3c106SymIntEElS5_INS6_17basic_string_viewIcEEE _ZN2at23SavedTensorDefaultHooks11set_tracingEb}
          - {file: torchaudio/lib/_torchaudio_sox.so, share: 3, links: libc10.so libsox.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c105ErrorC2ENS_14SourceLocationESs _ZTIN3c105ErrorE _ZNK3c106SymInt6sym_neERKS0_ _ZNK3c105Error4whatEv}
          - {file: torchaudio/lib/libctc_prefix_decoder.so, share: 40, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.4", links: libc10_cuda.so libcudart.so.12 libtorch_python.so}
          - {file: torio/lib/_torio_ffmpeg4.so, share: 9, links: libavcodec.so.58 libavdevice.so.58 libavfilter.so.7 libavformat.so.58 libavutil.so.56 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZTIN3c105ErrorE _ZNK3c106SymInt6sym_neERKS0_ _ZNK3c105Error4whatEv}
          - {file: torio/lib/_torio_ffmpeg5.so, share: 9, links: libavcodec.so.59 libavdevice.so.59 libavfilter.so.8 libavformat.so.59 libavutil.so.57 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZTIN3c105ErrorE _ZNK3c106SymInt6sym_neERKS0_ _ZNK3c105Error4whatEv}
          - {file: torio/lib/_torio_ffmpeg6.so, share: 9, links: libavcodec.so.60 libavdevice.so.60 libavfilter.so.9 libavformat.so.60 libavutil.so.58 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZTIN3c105ErrorE _ZNK3c106SymInt6sym_neERKS0_ _ZNK3c105Error4whatEv}
      - version: "2.4.1"
        modules: torchaudio torio
        parts:
          - {file: torchaudio/lib/libtorchaudio.so, share: 20, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSsb _ZTIN3c105ErrorE _ZN2at4_ops9fft_irfft4callERKNS_6TensorESt8optionalIN3c106SymIntEElS5_INS6_17basic_string_viewIcEEE _ZNK3c105Error4whatEv}
          - {file: torchaudio/lib/_torchaudio_sox.so, share: 3, links: libc10.so libsox.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c105ErrorC2ENS_14SourceLocationESs _ZTIN3c105ErrorE _ZNK3c105Error4whatEv}
          - {file: torchaudio/lib/libctc_prefix_decoder.so, share: 40, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10_cuda.so libcudart.so.12 libtorch_python.so}
          - {file: torio/lib/_torio_ffmpeg4.so, share: 9, links: libavcodec.so.58 libavdevice.so.58 libavfilter.so.7 libavformat.so.58 libavutil.so.56 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZTIN3c105ErrorE _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE _ZN3c1013MessageLoggerC1EPKcii _ZNK3c105Error4whatEv}
          - {file: torio/lib/_torio_ffmpeg5.so, share: 9, links: libavcodec.so.59 libavdevice.so.59 libavfilter.so.8 libavformat.so.59 libavutil.so.57 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZTIN3c105ErrorE _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE _ZN3c1013MessageLoggerC1EPKcii _ZNK3c105Error4whatEv}
          - {file: torio/lib/_torio_ffmpeg6.so, share: 9, links: libavcodec.so.60 libavdevice.so.60 libavfilter.so.9 libavformat.so.60 libavutil.so.58 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZTIN3c105ErrorE _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE _ZN3c1013MessageLoggerC1EPKcii _ZNK3c105Error4whatEv}
      - version: "2.4.0"
        modules: torchaudio torio
        parts:
          - {file: torchaudio/lib/libtorchaudio.so, share: 20, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSsb _ZTIN3c105ErrorE _ZN2at4_ops9fft_irfft4callERKNS_6TensorESt8optionalIN3c106SymIntEElS5_INS6_17basic_string_viewIcEEE _ZNK3c105Error4whatEv}
          - {file: torchaudio/lib/_torchaudio_sox.so, share: 3, links: libc10.so libsox.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c105ErrorC2ENS_14SourceLocationESs _ZTIN3c105ErrorE _ZNK3c105Error4whatEv}
          - {file: torchaudio/lib/libctc_prefix_decoder.so, share: 40, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10_cuda.so libcudart.so.12 libtorch_python.so}
          - {file: torio/lib/_torio_ffmpeg4.so, share: 9, links: libavcodec.so.58 libavdevice.so.58 libavfilter.so.7 libavformat.so.58 libavutil.so.56 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZTIN3c105ErrorE _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE _ZN3c1013MessageLoggerC1EPKcii _ZNK3c105Error4whatEv}
          - {file: torio/lib/_torio_ffmpeg5.so, share: 9, links: libavcodec.so.59 libavdevice.so.59 libavfilter.so.8 libavformat.so.59 libavutil.so.57 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZTIN3c105ErrorE _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE _ZN3c1013MessageLoggerC1EPKcii _ZNK3c105Error4whatEv}
          - {file: torio/lib/_torio_ffmpeg6.so, share: 9, links: libavcodec.so.60 libavdevice.so.60 libavfilter.so.9 libavformat.so.60 libavutil.so.58 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZTIN3c105ErrorE _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE _ZN3c1013MessageLoggerC1EPKcii _ZNK3c105Error4whatEv}
      - version: "2.3.1"
        modules: torchaudio torio
        parts:
          - {file: torchaudio/lib/libtorchaudio.so, share: 19, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSs _ZN3c107IntType3getEv _ZN2at4_ops9fft_irfft4callERKNS_6TensorESt8optionalIN3c106SymIntEElS5_INS6_17basic_string_viewIcEEE _ZN3c10lsERSoRKNS_4HalfE _ZN3c104cuda9SetDeviceEa}
          - {file: torchaudio/lib/_torchaudio_sox.so, share: 3, links: libc10.so libsox.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c105ErrorC2ENS_14SourceLocationESs _ZN3c107IntType3getEv _ZNK3c1017SymbolicShapeMeta18init_is_contiguousEv}
          - {file: torchaudio/lib/libctc_prefix_decoder.so, share: 40, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10_cuda.so libcudart.so.12 libtorch_python.so}
          - {file: torio/lib/_torio_ffmpeg4.so, share: 9, links: libavcodec.so.58 libavdevice.so.58 libavfilter.so.7 libavformat.so.58 libavutil.so.56 libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE _ZN3c1013MessageLoggerC1EPKcii}
          - {file: torio/lib/_torio_ffmpeg5.so, share: 9, links: libavcodec.so.59 libavdevice.so.59 libavfilter.so.8 libavformat.so.59 libavutil.so.57 libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE _ZN3c1013MessageLoggerC1EPKcii}
          - {file: torio/lib/_torio_ffmpeg6.so, share: 9, links: libavcodec.so.60 libavdevice.so.60 libavfilter.so.9 libavformat.so.60 libavutil.so.58 libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE _ZN3c1013MessageLoggerC1EPKcii}
      - version: "2.3.0"
        modules: torchaudio torio
        parts:
          - {file: torchaudio/lib/libtorchaudio.so, share: 19, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSs _ZN3c107IntType3getEv _ZN2at4_ops9fft_irfft4callERKNS_6TensorESt8optionalIN3c106SymIntEElS5_INS6_17basic_string_viewIcEEE _ZN3c10lsERSoRKNS_4HalfE _ZN3c104cuda9SetDeviceEa}
          - {file: torchaudio/lib/_torchaudio_sox.so, share: 3, links: libc10.so libsox.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c105ErrorC2ENS_14SourceLocationESs _ZN3c107IntType3getEv _ZNK3c1017SymbolicShapeMeta18init_is_contiguousEv}
          - {file: torchaudio/lib/libctc_prefix_decoder.so, share: 40, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10_cuda.so libcudart.so.12 libtorch_python.so}
          - {file: torio/lib/_torio_ffmpeg4.so, share: 9, links: libavcodec.so.58 libavdevice.so.58 libavfilter.so.7 libavformat.so.58 libavutil.so.56 libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE _ZN3c1013MessageLoggerC1EPKcii}
          - {file: torio/lib/_torio_ffmpeg5.so, share: 9, links: libavcodec.so.59 libavdevice.so.59 libavfilter.so.8 libavformat.so.59 libavutil.so.57 libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE _ZN3c1013MessageLoggerC1EPKcii}
          - {file: torio/lib/_torio_ffmpeg6.so, share: 9, links: libavcodec.so.60 libavdevice.so.60 libavfilter.so.9 libavformat.so.60 libavutil.so.58 libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZN3c104impl3cow23materialize_cow_storageERNS_11StorageImplE _ZN3c1013MessageLoggerC1EPKcii}
      - version: "2.2.2"
        modules: torchaudio torio
        parts:
          - {file: torchaudio/lib/libtorchaudio.so, share: 19, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSs _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEi _ZNK3c1017SymbolicShapeMeta18init_is_contiguousEv}
          - {file: torchaudio/lib/_torchaudio_sox.so, share: 3, links: libc10.so libsox.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c105ErrorC2ENS_14SourceLocationESs _ZN3c107IntType3getEv _ZNK3c1017SymbolicShapeMeta18init_is_contiguousEv}
          - {file: torchaudio/lib/libctc_prefix_decoder.so, share: 40, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10_cuda.so libcudart.so.12 libtorch_python.so}
          - {file: torio/lib/_torio_ffmpeg4.so, share: 9, links: libavcodec.so.58 libavdevice.so.58 libavfilter.so.7 libavformat.so.58 libavutil.so.56 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZNK3c1017SymbolicShapeMeta18init_is_contiguousEv _ZN3c1013MessageLoggerC1EPKcii}
          - {file: torio/lib/_torio_ffmpeg5.so, share: 9, links: libavcodec.so.59 libavdevice.so.59 libavfilter.so.8 libavformat.so.59 libavutil.so.57 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZNK3c1017SymbolicShapeMeta18init_is_contiguousEv _ZN3c1013MessageLoggerC1EPKcii}
          - {file: torio/lib/_torio_ffmpeg6.so, share: 9, links: libavcodec.so.60 libavdevice.so.60 libavfilter.so.9 libavformat.so.60 libavutil.so.58 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZNK3c1017SymbolicShapeMeta18init_is_contiguousEv _ZN3c1013MessageLoggerC1EPKcii}
      - version: "2.2.1"
        modules: torchaudio torio
        parts:
          - {file: torchaudio/lib/libtorchaudio.so, share: 19, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSs _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEi _ZNK3c1017SymbolicShapeMeta18init_is_contiguousEv}
          - {file: torchaudio/lib/_torchaudio_sox.so, share: 3, links: libc10.so libsox.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c105ErrorC2ENS_14SourceLocationESs _ZN3c107IntType3getEv _ZNK3c1017SymbolicShapeMeta18init_is_contiguousEv}
          - {file: torchaudio/lib/libctc_prefix_decoder.so, share: 40, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10_cuda.so libcudart.so.12 libtorch_python.so}
          - {file: torio/lib/_torio_ffmpeg4.so, share: 9, links: libavcodec.so.58 libavdevice.so.58 libavfilter.so.7 libavformat.so.58 libavutil.so.56 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZNK3c1017SymbolicShapeMeta18init_is_contiguousEv _ZN3c1013MessageLoggerC1EPKcii}
          - {file: torio/lib/_torio_ffmpeg5.so, share: 9, links: libavcodec.so.59 libavdevice.so.59 libavfilter.so.8 libavformat.so.59 libavutil.so.57 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZNK3c1017SymbolicShapeMeta18init_is_contiguousEv _ZN3c1013MessageLoggerC1EPKcii}
          - {file: torio/lib/_torio_ffmpeg6.so, share: 9, links: libavcodec.so.60 libavdevice.so.60 libavfilter.so.9 libavformat.so.60 libavutil.so.58 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZNK3c1017SymbolicShapeMeta18init_is_contiguousEv _ZN3c1013MessageLoggerC1EPKcii}
      - version: "2.2.0"
        modules: torchaudio torio
        parts:
          - {file: torchaudio/lib/libtorchaudio.so, share: 19, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10.so libc10_cuda.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSs _ZN3c107IntType3getEv _ZN3c104cuda9SetDeviceEi _ZNK3c1017SymbolicShapeMeta18init_is_contiguousEv}
          - {file: torchaudio/lib/_torchaudio_sox.so, share: 3, links: libc10.so libsox.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c105ErrorC2ENS_14SourceLocationESs _ZN3c107IntType3getEv _ZNK3c1017SymbolicShapeMeta18init_is_contiguousEv}
          - {file: torchaudio/lib/libctc_prefix_decoder.so, share: 40, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10_cuda.so libcudart.so.12 libtorch_python.so}
          - {file: torio/lib/_torio_ffmpeg4.so, share: 9, links: libavcodec.so.58 libavdevice.so.58 libavfilter.so.7 libavformat.so.58 libavutil.so.56 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZNK3c1017SymbolicShapeMeta18init_is_contiguousEv _ZN3c1013MessageLoggerC1EPKcii}
          - {file: torio/lib/_torio_ffmpeg5.so, share: 9, links: libavcodec.so.59 libavdevice.so.59 libavfilter.so.8 libavformat.so.59 libavutil.so.57 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZNK3c1017SymbolicShapeMeta18init_is_contiguousEv _ZN3c1013MessageLoggerC1EPKcii}
          - {file: torio/lib/_torio_ffmpeg6.so, share: 9, links: libavcodec.so.60 libavdevice.so.60 libavfilter.so.9 libavformat.so.60 libavutil.so.58 libc10.so libcudart.so.12 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZNK3c1017SymbolicShapeMeta18init_is_contiguousEv _ZN3c1013MessageLoggerC1EPKcii}
      - version: "2.1.2"
        modules: torchaudio
        parts:
          - {file: torchaudio/lib/libtorchaudio.so, share: 19, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10.so libc10_cuda.so libcudart.so.12 libnvToolsExt.so.1 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSs _ZN3c107IntType3getEv _ZN2at4_ops6conv1d4callERKNS_6TensorES4_RKN3c108optionalIS2_EENS5_8ArrayRefIlEENSA_INS5_6SymIntEEESB_l}
          - {file: torchaudio/lib/_torchaudio_ffmpeg4.so, share: 9, links: libavcodec.so.58 libavdevice.so.58 libavfilter.so.7 libavformat.so.58 libavutil.so.56 libc10.so libcudart.so.12 libnvToolsExt.so.1 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZN3c107WarningC1ENS_7variantIJNS0_11UserWarningENS0_18DeprecationWarningEEEENS_14SourceLocationEPKcb _ZN3c10ltERKNS_6SymIntEi}
          - {file: torchaudio/lib/_torchaudio_ffmpeg5.so, share: 9, links: libavcodec.so.59 libavdevice.so.59 libavfilter.so.8 libavformat.so.59 libavutil.so.57 libc10.so libcudart.so.12 libnvToolsExt.so.1 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZN3c107WarningC1ENS_7variantIJNS0_11UserWarningENS0_18DeprecationWarningEEEENS_14SourceLocationEPKcb _ZN3c10ltERKNS_6SymIntEi}
          - {file: torchaudio/lib/_torchaudio_ffmpeg6.so, share: 9, links: libavcodec.so.60 libavdevice.so.60 libavfilter.so.9 libavformat.so.60 libavutil.so.58 libc10.so libcudart.so.12 libnvToolsExt.so.1 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZN3c107WarningC1ENS_7variantIJNS0_11UserWarningENS0_18DeprecationWarningEEEENS_14SourceLocationEPKcb _ZN3c10ltERKNS_6SymIntEi}
          - {file: torchaudio/lib/_torchaudio_sox.so, share: 3, links: libc10.so libcudart.so.12 libnvToolsExt.so.1 libsox.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c105ErrorC2ENS_14SourceLocationESs _ZN3c107IntType3getEv _ZN2at4_ops19empty_memory_format4callEN3c108ArrayRefINS2_6SymIntEEENS2_8optionalINS2_10ScalarTypeEEENS6_INS2_6LayoutEEENS6_INS2_6DeviceEEENS6_IbEENS6_INS2_12MemoryFormatEEE _ZN3c10ltERKNS_6SymIntEi}
          - {file: torchaudio/lib/libctc_prefix_decoder.so, share: 41, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10_cuda.so libcudart.so.12 libtorch_python.so}
      - version: "2.1.1"
        modules: torchaudio
        parts:
          - {file: torchaudio/lib/libtorchaudio.so, share: 19, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10.so libc10_cuda.so libcudart.so.12 libnvToolsExt.so.1 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSs _ZN3c107IntType3getEv _ZN2at4_ops6conv1d4callERKNS_6TensorES4_RKN3c108optionalIS2_EENS5_8ArrayRefIlEENSA_INS5_6SymIntEEESB_l}
          - {file: torchaudio/lib/_torchaudio_ffmpeg4.so, share: 9, links: libavcodec.so.58 libavdevice.so.58 libavfilter.so.7 libavformat.so.58 libavutil.so.56 libc10.so libcudart.so.12 libnvToolsExt.so.1 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZN3c107WarningC1ENS_7variantIJNS0_11UserWarningENS0_18DeprecationWarningEEEENS_14SourceLocationEPKcb _ZN3c10ltERKNS_6SymIntEi}
          - {file: torchaudio/lib/_torchaudio_ffmpeg5.so, share: 9, links: libavcodec.so.59 libavdevice.so.59 libavfilter.so.8 libavformat.so.59 libavutil.so.57 libc10.so libcudart.so.12 libnvToolsExt.so.1 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZN3c107WarningC1ENS_7variantIJNS0_11UserWarningENS0_18DeprecationWarningEEEENS_14SourceLocationEPKcb _ZN3c10ltERKNS_6SymIntEi}
          - {file: torchaudio/lib/_torchaudio_ffmpeg6.so, share: 9, links: libavcodec.so.60 libavdevice.so.60 libavfilter.so.9 libavformat.so.60 libavutil.so.58 libc10.so libcudart.so.12 libnvToolsExt.so.1 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZN3c107WarningC1ENS_7variantIJNS0_11UserWarningENS0_18DeprecationWarningEEEENS_14SourceLocationEPKcb _ZN3c10ltERKNS_6SymIntEi}
          - {file: torchaudio/lib/_torchaudio_sox.so, share: 3, links: libc10.so libcudart.so.12 libnvToolsExt.so.1 libsox.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c105ErrorC2ENS_14SourceLocationESs _ZN3c107IntType3getEv _ZN2at4_ops19empty_memory_format4callEN3c108ArrayRefINS2_6SymIntEEENS2_8optionalINS2_10ScalarTypeEEENS6_INS2_6LayoutEEENS6_INS2_6DeviceEEENS6_IbEENS6_INS2_12MemoryFormatEEE _ZN3c10ltERKNS_6SymIntEi}
          - {file: torchaudio/lib/libctc_prefix_decoder.so, share: 41, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10_cuda.so libcudart.so.12 libtorch_python.so}
      - version: "2.1.0"
        modules: torchaudio
        parts:
          - {file: torchaudio/lib/libtorchaudio.so, share: 19, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10.so libc10_cuda.so libcudart.so.12 libnvToolsExt.so.1 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSs _ZN3c107IntType3getEv _ZN2at4_ops6conv1d4callERKNS_6TensorES4_RKN3c108optionalIS2_EENS5_8ArrayRefIlEENSA_INS5_6SymIntEEESB_l}
          - {file: torchaudio/lib/_torchaudio_ffmpeg4.so, share: 9, links: libavcodec.so.58 libavdevice.so.58 libavfilter.so.7 libavformat.so.58 libavutil.so.56 libc10.so libcudart.so.12 libnvToolsExt.so.1 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZN3c107WarningC1ENS_7variantIJNS0_11UserWarningENS0_18DeprecationWarningEEEENS_14SourceLocationEPKcb _ZN3c10ltERKNS_6SymIntEi}
          - {file: torchaudio/lib/_torchaudio_ffmpeg5.so, share: 9, links: libavcodec.so.59 libavdevice.so.59 libavfilter.so.8 libavformat.so.59 libavutil.so.57 libc10.so libcudart.so.12 libnvToolsExt.so.1 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZN3c107WarningC1ENS_7variantIJNS0_11UserWarningENS0_18DeprecationWarningEEEENS_14SourceLocationEPKcb _ZN3c10ltERKNS_6SymIntEi}
          - {file: torchaudio/lib/_torchaudio_ffmpeg6.so, share: 9, links: libavcodec.so.60 libavdevice.so.60 libavfilter.so.9 libavformat.so.60 libavutil.so.58 libc10.so libcudart.so.12 libnvToolsExt.so.1 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZN3c107WarningC1ENS_7variantIJNS0_11UserWarningENS0_18DeprecationWarningEEEENS_14SourceLocationEPKcb _ZN3c10ltERKNS_6SymIntEi}
          - {file: torchaudio/lib/_torchaudio_sox.so, share: 3, links: libc10.so libcudart.so.12 libnvToolsExt.so.1 libsox.so libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c105ErrorC2ENS_14SourceLocationESs _ZN3c107IntType3getEv _ZN2at4_ops19empty_memory_format4callEN3c108ArrayRefINS2_6SymIntEEENS2_8optionalINS2_10ScalarTypeEEENS6_INS2_6LayoutEEENS6_INS2_6DeviceEEENS6_IbEENS6_INS2_12MemoryFormatEEE _ZN3c10ltERKNS_6SymIntEi}
          - {file: torchaudio/lib/libctc_prefix_decoder.so, share: 41, sass: "5.0 6.0 7.0 7.5 8.0 8.6 9.0", ptx: "5.0", cubin: "1.7", ptx_isa: "8.1", links: libc10_cuda.so libcudart.so.12 libtorch_python.so}
      - version: "2.0.2"
        modules: torchaudio
        parts:
          - {file: torchaudio/lib/libtorchaudio.so, share: 13, sass: "3.5 5.0 6.0 7.0 7.5 8.0 8.6", ptx: "5.0", cubin: "1.7", ptx_isa: "7.7", links: libc10.so libc10_cuda.so libcudart.so.11.0 libnvToolsExt.so.1 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSs _ZNK3c106SymIntltEl _ZNK3c106SymInt13toSymNodeImplEv}
          - {file: torchaudio/lib/_torchaudio_ffmpeg.so, share: 9, links: libavcodec.so.58 libavdevice.so.58 libavfilter.so.7 libavformat.so.58 libavutil.so.56 libc10.so libcudart.so.11.0 libnvToolsExt.so.1 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZNK3c106SymIntltEl _ZN3c104warnERKNS_7WarningE}
          - {file: torchaudio/lib/_torchaudio_sox.so, share: 53, links: libc10.so libcudart.so.11.0 libnvToolsExt.so.1 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c105ErrorC2ENS_14SourceLocationESs _ZNK3c106SymIntltEl _ZNK3c107SymBool10guard_boolEPKcl}
          - {file: torchaudio/lib/flashlight_lib_text_decoder.so, share: 15, links: libtorch_python.so}
          - {file: torchaudio/lib/flashlight_lib_text_dictionary.so, share: 13, links: libtorch_python.so}
      - version: "2.0.1"
        modules: torchaudio
        parts:
          - {file: torchaudio/lib/libtorchaudio.so, share: 13, sass: "3.5 5.0 6.0 7.0 7.5 8.0 8.6", ptx: "5.0", cubin: "1.7", ptx_isa: "7.7", links: libc10.so libc10_cuda.so libcudart.so.11.0 libnvToolsExt.so.1 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSs _ZNK3c106SymIntltEl _ZNK3c106SymInt13toSymNodeImplEv}
          - {file: torchaudio/lib/_torchaudio_ffmpeg.so, share: 9, links: libavcodec.so.58 libavdevice.so.58 libavfilter.so.7 libavformat.so.58 libavutil.so.56 libc10.so libcudart.so.11.0 libnvToolsExt.so.1 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZNK3c106SymIntltEl _ZN3c104warnERKNS_7WarningE}
          - {file: torchaudio/lib/_torchaudio_sox.so, share: 53, links: libc10.so libcudart.so.11.0 libnvToolsExt.so.1 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_python.so, torch: _ZN3c105ErrorC2ENS_14SourceLocationESs _ZNK3c106SymIntltEl _ZNK3c107SymBool10guard_boolEPKcl}
          - {file: torchaudio/lib/flashlight_lib_text_decoder.so, share: 15, links: libtorch_python.so}
          - {file: torchaudio/lib/flashlight_lib_text_dictionary.so, share: 13, links: libtorch_python.so}
      - version: "0.13.1"
        modules: torchaudio
        parts:
          - {file: torchaudio/lib/libtorchaudio.so, share: 67, sass: "3.5 5.0 6.0 7.0 7.5 8.0 8.6", ptx: "5.0", cubin: "1.7", ptx_isa: "7.7", links: libc10.so libc10_cuda.so libcudart.so.11.0 libnvToolsExt.so.1 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_cuda_cpp.so libtorch_cuda_cu.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSs _ZN3c107IntType3getEv _ZNK3c104impl13OperatorEntry24assertSignatureIsCorrectENS0_12CppSignatureEb}
          - {file: torchaudio/_torchaudio_ffmpeg.so, share: 8, links: libavcodec.so.58 libavdevice.so.58 libavfilter.so.7 libavformat.so.58 libavutil.so.56 libc10.so libcudart.so.11.0 libnvToolsExt.so.1 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_cuda_cpp.so libtorch_cuda_cu.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZN3c106detail19maybe_wrap_dim_slowEllb _ZN2at4_ops3cat4callERKN3c108IListRefINS_6TensorEEEl}
          - {file: torchaudio/flashlight_lib_text_decoder.so, share: 15, links: libtorch_python.so}
          - {file: torchaudio/flashlight_lib_text_dictionary.so, share: 13, links: libtorch_python.so}
      - version: "0.13.0"
        modules: torchaudio
        parts:
          - {file: torchaudio/lib/libtorchaudio.so, share: 67, sass: "3.5 5.0 6.0 7.0 7.5 8.0 8.6", ptx: "5.0", cubin: "1.7", ptx_isa: "7.7", links: libc10.so libc10_cuda.so libcudart.so.11.0 libnvToolsExt.so.1 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_cuda_cpp.so libtorch_cuda_cu.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKSs _ZN3c107IntType3getEv _ZNK3c104impl13OperatorEntry24assertSignatureIsCorrectENS0_12CppSignatureEb}
          - {file: torchaudio/_torchaudio_ffmpeg.so, share: 8, links: libavcodec.so.58 libavdevice.so.58 libavfilter.so.7 libavformat.so.58 libavutil.so.56 libc10.so libcudart.so.11.0 libnvToolsExt.so.1 libtorch.so libtorch_cpu.so libtorch_cuda.so libtorch_cuda_cpp.so libtorch_cuda_cu.so libtorch_python.so, torch: _ZN3c106DeviceC1ERKSs _ZN3c106detail19maybe_wrap_dim_slowEllb _ZN2at4_ops3cat4callERKN3c108IListRefINS_6TensorEEEl}
          - {file: torchaudio/flashlight_lib_text_decoder.so, share: 15, links: libtorch_python.so}
          - {file: torchaudio/flashlight_lib_text_dictionary.so, share: 13, links: libtorch_python.so}
  - platform: linux-aarch64
    evidence: measured, a wheel on PyPI
    rows:
      - version: "2.11.1"
        uploaded: "2026-10-28"
        modules: torchaudio
        parts:
          - {file: torchaudio/lib/_torchaudio.so, share: 2, links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: torch_library_impl}
          - {file: torchaudio/lib/libtorchaudio.so, share: 23, sass: "8.0 9.0 10.0 11.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.2", links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: torch_new_stable_ivalue}
          - {file: torchaudio/lib/torchaudio_prefixctc.so, share: 63, sass: "8.0 9.0 10.0 11.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.2", links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: torch_delete_list}
      - version: "2.11.0"
        uploaded: "2026-03-23"
        modules: torchaudio
        parts:
          - {file: torchaudio/lib/_torchaudio.so, share: 2, links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: torch_library_impl}
          - {file: torchaudio/lib/libtorchaudio.so, share: 22, sass: "8.0 9.0 10.0 11.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: torch_dtype_float8_e8m0fnu}
          - {file: torchaudio/lib/torchaudio_prefixctc.so, share: 64, sass: "8.0 9.0 10.0 11.0 12.0", ptx: "12.0", cubin: "1.8", ptx_isa: "9.0", links: libc10.so libc10_cuda.so libcudart.so.13 libtorch.so libtorch_cpu.so libtorch_cuda.so, torch: torch_delete_list}
      - version: "2.10.0"
        modules: torchaudio
        parts:
          - {file: torchaudio/lib/_torchaudio.so, share: 40, links: libtorch.so libtorch_cpu.so libtorch_python.so, torch: torch_delete_list}
      - version: "2.9.1"
        modules: torchaudio
        parts:
          - {file: torchaudio/lib/_torchaudio.so, share: 45, links: libc10.so libtorch.so libtorch_cpu.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEb _ZTIN3c105ErrorE _ZNK3c106SymInt16sym_ne_slow_pathERKS0_ _ZN3c1013MessageLoggerC1EPKcii}
      - version: "2.9.0"
        modules: torchaudio
        parts:
          - {file: torchaudio/lib/_torchaudio.so, share: 45, links: libc10.so libtorch.so libtorch_cpu.so libtorch_python.so, torch: _ZN5torch3jit11parseSchemaERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEb _ZTIN3c105ErrorE _ZNK3c106SymInt16sym_ne_slow_pathERKS0_ _ZN3c1013MessageLoggerC1EPKcii}
