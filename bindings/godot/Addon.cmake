# Puts the add-on in a Godot PROJECT: its scripts, the EXTENSION, the C API's LIBRARY, and on Linux
# the libraries that those need and a player's machine may lack. Other systems' files stay.
cmake_minimum_required(VERSION 3.25)

set(addon "${PROJECT}/addons/phalanx")
# Only the editor looks for extensions. With its list, the project runs without ever being opened.
file(WRITE "${PROJECT}/.godot/extension_list.cfg" "res://addons/phalanx/phalanx.gdextension\n")

file(COPY "${CMAKE_CURRENT_LIST_DIR}/addon/" "${CMAKE_CURRENT_LIST_DIR}/../../LICENSE"
  DESTINATION "${addon}")
if(EXTENSION MATCHES "\\.dll$")
  file(COPY "${EXTENSION}" "${LIBRARY}" DESTINATION "${addon}/windows")
else()
  # Every desktop has these, and an older copy could be loaded in place of the graphics driver's.
  file(GET_RUNTIME_DEPENDENCIES LIBRARIES "${LIBRARY}" RESOLVED_DEPENDENCIES_VAR needed
    PRE_EXCLUDE_REGEXES "^(ld-linux|lib(c|m|z|zstd|dl|pthread|gcc_s|stdc\\+\\+|[almt]san|ubsan)\\.so)")
  file(MAKE_DIRECTORY "${addon}/linux")
  foreach(path IN LISTS EXTENSION LIBRARY needed)
    cmake_path(GET path FILENAME name)
    file(COPY_FILE "${path}" "${addon}/linux/${name}" ONLY_IF_DIFFERENT)
  endforeach()
endif()

# An exported game gets only the libraries that are listed.
set(text [[
[configuration]
entry_symbol = "phalanx_godot_init"
compatibility_minimum = "4.5"

[libraries]
linux.single.x86_64 = "linux/libphalanx_godot.so"
windows.single.x86_64 = "windows/libphalanx_godot.dll"

[dependencies]
]])
foreach(system linux windows)
  file(GLOB entries RELATIVE "${addon}" "${addon}/${system}/*")
  list(FILTER entries EXCLUDE REGEX "phalanx_godot")
  list(TRANSFORM entries REPLACE ".+" "\"\\0\": \"\"")
  list(JOIN entries ", " entries)
  string(APPEND text "${system}.single.x86_64 = {${entries}}\n")
endforeach()
file(CONFIGURE OUTPUT "${addon}/phalanx.gdextension" CONTENT "${text}")
