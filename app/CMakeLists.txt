find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

phalanx_folder_sources(sources)
add_executable(phalanx ${sources})
phalanx_strict(phalanx)
set_target_properties(phalanx PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_compile_definitions(phalanx PRIVATE PHALANX_VERSION="${PROJECT_VERSION}")
# Nothing here is hot, and the command-line and JSON headers are slow to optimise.
target_compile_options(phalanx PRIVATE $<IF:$<CONFIG:Release>,-O1,-O0>)
target_link_libraries(phalanx PRIVATE
  phalanx::bench phalanx::core phalanx::net phalanx::render phalanx::replay
  CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
