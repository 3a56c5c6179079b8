find_package(zstd REQUIRED)

phalanx_library(replay)
target_link_libraries(phalanx_replay PUBLIC phalanx::sim
  PRIVATE fmt::fmt zstd::libzstd_shared Threads::Threads)
target_compile_definitions(phalanx_replay PRIVATE PHALANX_VERSION="${PROJECT_VERSION}")
