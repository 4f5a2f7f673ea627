<?xml version="1.0" encoding="UTF-8"?>
<entry>
  <name>vector-add</name>
  <title>Vector addition</title>
  <description>Adds two vectors with one thread for each element. The smallest complete CUDA program.</description>
  <type>exe</type>
  <primary_file>main.cu</primary_file>
  <sm-arch>sm75</sm-arch>
  <supported_sm_architectures>
    <include>all</include>
  </supported_sm_architectures>
  <cuda_api_list>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaGetDeviceCount</toolkit>
    <toolkit>cudaGetErrorName</toolkit>
    <toolkit>cudaGetErrorString</toolkit>
    <toolkit>cudaGetLastError</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Kernel Launch</concept>
    <concept level="basic">Device Memory</concept>
  </keyconcepts>
  <qatests>
    <qatest></qatest>
  </qatests>
</entry>
