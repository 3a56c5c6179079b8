include("${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")

phalanx_library(core)
target_link_libraries(phalanx_core PUBLIC phalanx::sim PRIVATE fmt::fmt tomlplusplus::tomlplusplus)

phalanx_embed("${PROJECT_SOURCE_DIR}/data" "${CMAKE_CURRENT_BINARY_DIR}/generated/built_in_files.inc")
target_include_directories(phalanx_core PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

# One translation unit a folder: it halves the build, and lets a phase's inner loops inline.
get_target_property(sources phalanx_core SOURCES)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${folder}")
endforeach()
set_target_properties(phalanx_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
