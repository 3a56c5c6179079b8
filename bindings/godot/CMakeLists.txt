# The Godot extension, over phalanx::c alone. Without a Godot to dump its header, there is no target.
find_program(PHALANX_GODOT NAMES godot godot4 HINTS "${PROJECT_SOURCE_DIR}/build/godot-engine")
if(NOT PHALANX_GODOT)
  return()
endif()
execute_process(COMMAND "${PHALANX_GODOT}" --headless --version OUTPUT_VARIABLE version ERROR_QUIET)
string(REGEX MATCH "^[0-9]+\\.[0-9]+" version "${version}")
if(NOT version VERSION_GREATER_EQUAL 4.5)
  message(STATUS "The extension needs Godot 4.5 or later, which ${PHALANX_GODOT} is not")
  return()
endif()

set(dumped "${CMAKE_CURRENT_BINARY_DIR}/dumped")
file(MAKE_DIRECTORY "${dumped}")
add_custom_command(OUTPUT "${dumped}/gdextension_interface.h"
  COMMAND "${PHALANX_GODOT}" --headless --quiet --dump-gdextension-interface
  WORKING_DIRECTORY "${dumped}" DEPENDS "${PHALANX_GODOT}" VERBATIM)

phalanx_folder_sources(sources)
add_library(phalanx_godot MODULE ${sources} "${dumped}/gdextension_interface.h")
phalanx_strict(phalanx_godot)
target_include_directories(phalanx_godot SYSTEM PRIVATE "${dumped}")
target_link_libraries(phalanx_godot PRIVATE phalanx::c)
set_target_properties(phalanx_godot PROPERTIES
  PREFIX lib BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN")
phalanx_unity_by_folder(phalanx_godot)
if(WIN32)
  target_sources(phalanx_godot PRIVATE exports.def)
  target_link_options(phalanx_godot PRIVATE $<$<BOOL:${MINGW}>:-static>)
elseif(NOT APPLE)
  # The older kind of search path also serves what libphalanx needs, which lies beside it.
  target_link_options(phalanx_godot PRIVATE "LINKER:--disable-new-dtags"
    "LINKER:--version-script=${PROJECT_SOURCE_DIR}/capi/exports.map")
endif()

# The sample project, ready to open, with the add-on for this system in it.
set(project "${CMAKE_CURRENT_BINARY_DIR}/sample")
add_custom_target(phalanx_godot_sample ALL
  COMMAND "${CMAKE_COMMAND}" "-DEXTENSION=$<TARGET_FILE:phalanx_godot>"
    "-DLIBRARY=$<TARGET_FILE:phalanx_c>" "-DPROJECT=${project}"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/Addon.cmake"
  COMMAND "${CMAKE_COMMAND}" -E copy_directory "${CMAKE_CURRENT_SOURCE_DIR}/sample" "${project}"
  DEPENDS phalanx_godot VERBATIM)
