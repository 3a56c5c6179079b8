include("${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")

phalanx_library(core)
target_link_libraries(phalanx_core PUBLIC phalanx::sim PRIVATE fmt::fmt tomlplusplus::tomlplusplus)
phalanx_unity_by_folder(phalanx_core)

# Its loops are short, and those that gain from vectors are written for them.
target_compile_options(phalanx_core PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-loop-vectorize>)

phalanx_embed("${PROJECT_SOURCE_DIR}/data" "${CMAKE_CURRENT_BINARY_DIR}/generated/built_in_files.inc")
target_include_directories(phalanx_core PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
