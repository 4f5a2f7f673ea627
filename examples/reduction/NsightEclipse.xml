<?xml version="1.0" encoding="UTF-8"?>
<entry>
  <name>reduction</name>
  <title>Parallel reduction</title>
  <description>Sums an array with cooperative groups, warp shuffles and shared memory.</description>
  <type>exe</type>
  <primary_file>main.cu</primary_file>
  <sm-arch>sm75</sm-arch>
  <supported_sm_architectures>
    <include>all</include>
  </supported_sm_architectures>
  <cuda_api_list>
    <toolkit>cudaDeviceGetAttribute</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaGetDeviceCount</toolkit>
    <toolkit>cudaGetErrorName</toolkit>
    <toolkit>cudaGetErrorString</toolkit>
    <toolkit>cudaGetLastError</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaMemset</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">Cooperative Groups</concept>
    <concept level="basic">Shared Memory</concept>
  </keyconcepts>
  <qatests>
    <qatest>1000003</qatest>
    <qatest>1</qatest>
  </qatests>
</entry>
