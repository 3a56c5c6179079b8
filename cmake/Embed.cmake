# Writes `output`: a C++ initialiser list of {"folder/name", text} for each TOML file in `folder`.
function(phalanx_embed folder output)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*.toml")
  set(entries "")
  foreach(file IN LISTS files)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/${file}")
    file(READ "${folder}/${file}" text)
    string(REGEX REPLACE "\\.toml$" "" name "${file}")
    string(APPEND entries "{\"${name}\", R\"toml(${text})toml\"},\n")
  endforeach()
  # Copying only on a change spares a rebuild after every configure.
  file(WRITE "${output}.new" "${entries}")
  file(COPY_FILE "${output}.new" "${output}" ONLY_IF_DIFFERENT)
endfunction()
