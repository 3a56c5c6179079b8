# The whole build of one platform of `./dev matrix`. Other platforms cannot link this machine's
# libraries or see its C headers, so each library is used as headers, through one folder of links.
find_package(Threads REQUIRED)

set(XXHASH_INCLUDE_DIR "${PROJECT_BINARY_DIR}/headers")
file(MAKE_DIRECTORY "${XXHASH_INCLUDE_DIR}")
foreach(entry cereal fmt tl toml++ xxhash.h)
  file(CREATE_LINK "/usr/include/${entry}" "${XXHASH_INCLUDE_DIR}/${entry}" SYMBOLIC)
endforeach()

foreach(library cereal::cereal fmt::fmt tl::expected tomlplusplus::tomlplusplus)
  add_library(${library} INTERFACE IMPORTED)
  target_include_directories(${library} INTERFACE "${XXHASH_INCLUDE_DIR}")
endforeach()
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)

add_subdirectory(sim)
add_subdirectory(core)
add_subdirectory(tests/matrix)
