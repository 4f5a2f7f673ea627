/**
 * CMake code, included after each project() call, that holds a project to the user's choices. Projects often fix the
 * architectures or the build type with set(), which hides what the command line gives.
 */
export const choicesScript = String.raw`include_guard(GLOBAL)
# In a project that asks for CMake 3.0 or older, if() would read a quoted name as that variable's value.
cmake_policy(SET CMP0054 NEW)

function(cuda_workbench_without_architectures result text)
  string(REGEX REPLACE
    "(^|[ ;:])(SHELL:)?(-arch|--gpu-architecture|-code|--gpu-code|-gencode|--generate-code)[= ;]+[^ ;>]+"
    "\\1" text "@{text}")
  set(@{result} "@{text}" PARENT_SCOPE)
endfunction()

function(cuda_workbench_hold variable access)
  if(NOT access STREQUAL "MODIFIED_ACCESS")
    return()
  endif()
  cuda_workbench_without_architectures(value "@{@{variable}}")
  if(CUDA_WORKBENCH_BUILD_TYPE STREQUAL "Debug")
    string(REGEX REPLACE "(^|[ ;])(-lineinfo|--generate-line-info)" "" value "@{value}")
  endif()
  if(variable STREQUAL "CMAKE_BUILD_TYPE")
    set(value "@{CUDA_WORKBENCH_BUILD_TYPE}")
  elseif(variable STREQUAL "CMAKE_CUDA_ARCHITECTURES")
    # Bare numbers, since projects paste them into commands of their own.
    string(REGEX REPLACE "-real|-virtual" "" value "@{CUDA_WORKBENCH_ARCHITECTURES}")
  elseif(variable MATCHES "^CMAKE_CUDA_FLAGS_")
    string(REPLACE " @{CUDA_WORKBENCH_FLAGS}" "" value "@{value}")
    string(APPEND value " @{CUDA_WORKBENCH_FLAGS}")
  elseif(variable STREQUAL "CUDA_NVCC_FLAGS")
    separate_arguments(flags UNIX_COMMAND "@{CUDA_WORKBENCH_FLAGS} @{CUDA_WORKBENCH_GENCODE}")
    list(REMOVE_ITEM value "" @{flags})
    list(APPEND value @{flags})
  endif()
  set(@{variable} "@{value}" PARENT_SCOPE)
endfunction()

function(cuda_workbench_hold_targets folder)
  get_property(targets DIRECTORY "@{folder}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    set_property(TARGET @{target} PROPERTY CUDA_ARCHITECTURES @{CUDA_WORKBENCH_ARCHITECTURES})
    foreach(property COMPILE_OPTIONS INTERFACE_COMPILE_OPTIONS COMPILE_FLAGS)
      get_property(before TARGET @{target} PROPERTY @{property})
      cuda_workbench_without_architectures(after "@{before}")
      if(NOT "@{after}" STREQUAL "@{before}")
        set_property(TARGET @{target} PROPERTY @{property} "@{after}")
      endif()
    endforeach()
  endforeach()
  get_property(subfolders DIRECTORY "@{folder}" PROPERTY SUBDIRECTORIES)
  foreach(subfolder IN LISTS subfolders)
    cuda_workbench_hold_targets("@{subfolder}")
  endforeach()
endfunction()

# A subfolder that is configured alone may count on the C++ that the folder above enables.
if(CMAKE_CUDA_COMPILER_LOADED AND NOT CMAKE_C_COMPILER_LOADED AND NOT CMAKE_CXX_COMPILER_LOADED)
  enable_language(CXX)
endif()

foreach(variable CMAKE_BUILD_TYPE CMAKE_CUDA_ARCHITECTURES CMAKE_CUDA_FLAGS CUDA_NVCC_FLAGS
    CMAKE_CUDA_FLAGS_DEBUG CMAKE_CUDA_FLAGS_RELEASE)
  # Before CUDA is enabled, a variable of that name would hide the flags that CMake then puts into its cache.
  if(DEFINED @{variable} OR variable STREQUAL "CUDA_NVCC_FLAGS")
    cuda_workbench_hold(@{variable} MODIFIED_ACCESS)
  endif()
  variable_watch(@{variable} cuda_workbench_hold)
endforeach()
cmake_language(DEFER DIRECTORY "@{CMAKE_SOURCE_DIR}" CALL cuda_workbench_hold_targets "@{CMAKE_SOURCE_DIR}")
`.replaceAll('@{', '${');
