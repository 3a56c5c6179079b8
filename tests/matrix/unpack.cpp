// Turns a replay into a file for probe.cpp, which also runs where there is no zstd.

#include <cstdio>

#include "phalanx/replay/replay.hpp"

using namespace phalanx;

namespace {

Result<void> unpack(const replay::Replay& file, const std::string& path) {
  const replay::Contents& contents = file.contents();
  if (contents.first_tick != 0 || contents.steps.size() != contents.last_tick) {
    return fail(file.name() + ": does not hold every tick from the start");
  }
  Bytes bytes;
  ByteWriter out(bytes);
  out.blob(contents.header.setup);
  out.varint(contents.steps.size());
  for (const replay::RecordedStep& step : contents.steps) {
    out.varint(step.commands.size());
    for (const Command& command : step.commands) {
      out.fixed(command.player);
      out.fixed(static_cast<std::uint8_t>(command.kind));
      out.blob(command.payload);
    }
    out.fixed(step.low_hash);
  }
  return replay::write_file(path, bytes, replay::Overwrite::allowed);
}

}  // namespace

int main(int argc, char** argv) try {
  const Result<void> done =
      argc != 3 ? fail("usage: matrix_unpack REPLAY MATCH")
                : replay::Replay::open(argv[1]).and_then(
                      [&](const replay::Replay& file) { return unpack(file, argv[2]); });
  if (!done) std::fprintf(stderr, "%s\n", done.error().message.c_str());
  return done ? 0 : 1;
} catch (...) {
  return 2;
}
