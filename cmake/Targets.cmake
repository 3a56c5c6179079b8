# Every .cpp file below the current folder.
function(phalanx_folder_sources result)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*.cpp")
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

function(phalanx_strict target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow
    -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:Clang>:-Wno-sign-conversion>
    $<$<BOOL:${PHALANX_WARNINGS_AS_ERRORS}>:-Werror>)
  # Private headers are named from the root, as in "core/state/units.hpp".
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
endfunction()

# The current folder as the library phalanx::<name>, with its public headers in include/.
function(phalanx_library name)
  phalanx_folder_sources(sources)
  add_library(phalanx_${name} ${sources})
  add_library(phalanx::${name} ALIAS phalanx_${name})
  target_include_directories(phalanx_${name} PUBLIC
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
  phalanx_strict(phalanx_${name})
endfunction()
