#include <string>

#include "fuzz/target.hpp"
#include "phalanx/replay/files.hpp"

using namespace phalanx;

/// Puts the seeds into the folder that PHALANX_FUZZ_CORPUS names, before libFuzzer reads it.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const char* folder = std::getenv("PHALANX_FUZZ_CORPUS");
  if (!folder) return 0;
  for (const Bytes& seed : fuzz::seeds()) {
    const std::string path = std::string(folder) + "/seed-" + to_hex(checksum(seed));
    fuzz::require(replay::write_file(path, seed, replay::Overwrite::allowed).has_value(),
                  "the corpus folder can be written");
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::try_input({data, size});
  return 0;
}
