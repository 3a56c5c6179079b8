add_executable(matrix_probe probe.cpp)
phalanx_strict(matrix_probe)
target_link_libraries(matrix_probe PRIVATE phalanx::core)

if(NOT PHALANX_PLATFORM)
  add_executable(matrix_unpack unpack.cpp)
  phalanx_strict(matrix_unpack)
  target_link_libraries(matrix_unpack PRIVATE phalanx::replay)
endif()
