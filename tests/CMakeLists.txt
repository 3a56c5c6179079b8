find_package(Catch2 2 REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(nlohmann_json REQUIRED)
include(Catch)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC "${PROJECT_SOURCE_DIR}")
target_compile_options(test_support PUBLIC -Wall -Wextra -Wno-missing-field-initializers
  $<IF:$<CONFIG:Release>,-O1,-O0>)
target_link_libraries(test_support PUBLIC phalanx::sim Catch2::Catch2WithMain fmt::fmt)

# The folder's tests as the program <folder>_tests, linked with the libraries that follow.
function(phalanx_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE test_support ${ARGN})
  catch_discover_tests(${folder}_tests TEST_PREFIX "${folder}: ")
endfunction()

phalanx_tests(sim rapidcheck)
phalanx_tests(core phalanx::bench phalanx::replay rapidcheck)
phalanx_tests(replay phalanx::replay)
phalanx_tests(net phalanx::net)
add_subdirectory(matrix)

if(TARGET phalanx)
  phalanx_tests(e2e phalanx::core phalanx::net phalanx::replay nlohmann_json::nlohmann_json)
  add_dependencies(e2e_tests phalanx)
  target_compile_definitions(e2e_tests PRIVATE
    PHALANX_PROGRAM="$<TARGET_FILE:phalanx>" PHALANX_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endif()

if(TARGET phalanx AND PHALANX_BUILD_CLIENT)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
  phalanx_tests(render phalanx::render nlohmann_json::nlohmann_json PkgConfig::stb)
  add_dependencies(render_tests phalanx)
  target_compile_definitions(render_tests PRIVATE PHALANX_PROGRAM="$<TARGET_FILE:phalanx>")
endif()
