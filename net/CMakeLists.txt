find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)

phalanx_library(net)
target_link_libraries(phalanx_net PUBLIC phalanx::sim phalanx::replay
  PRIVATE fmt::fmt PkgConfig::sodium Threads::Threads)
target_include_directories(phalanx_net SYSTEM PRIVATE "${ASIO_INCLUDE_DIR}")
