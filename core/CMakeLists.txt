include("${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")

phalanx_library(core)
target_link_libraries(phalanx_core PUBLIC phalanx::sim PRIVATE fmt::fmt tomlplusplus::tomlplusplus)
target_include_directories(phalanx_core SYSTEM PRIVATE "${UTFCPP_INCLUDE_DIR}")
phalanx_unity_by_folder(phalanx_core)

# Most of its loops are short. Those that gain from vectors say so, or have an AVX2 form.
target_compile_options(phalanx_core PRIVATE
  $<$<CXX_COMPILER_ID:GNU,Clang>:-fopenmp-simd> $<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  target_compile_options(phalanx_core PRIVATE -fno-tree-vectorize)
endif()

phalanx_embed("${PROJECT_SOURCE_DIR}/data" "${CMAKE_CURRENT_BINARY_DIR}/generated/built_in_files.inc")
target_include_directories(phalanx_core PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
