#include "phalanx/replay/desync.hpp"
#include "replay/file/file_builder.hpp"

namespace phalanx::replay {

Result<void> write_bundle(const std::string& path, const Bundle& bundle, Overwrite overwrite) {
  FileBuilder file(FileKind::bundle, bundle.header, bundle.agreed_tick);
  file.add_state(ChunkKind::anchor, bundle.agreed_tick, bundle.agreed_hash, bundle.agreed_snapshot);
  if (!bundle.steps.empty()) {
    Bytes steps;
    ByteWriter out(steps);
    out.varint(bundle.agreed_tick + 1);
    for (const Step& step : bundle.steps) encode_step(out, step.commands, step.hash);
    file.add(ChunkKind::steps, steps);
  }
  file.add(ChunkKind::desync, encode_report(bundle.report));
  file.add(ChunkKind::side, encode_side(bundle.standing));
  file.add(ChunkKind::side, encode_side(bundle.diverged));
  file.end({});
  return write_file(path, file.take(), overwrite);
}

Result<Bundle> read_bundle(const std::string& path) {
  return Replay::open(path).and_then([](const Replay& file) { return file.as_bundle(); });
}

}  // namespace phalanx::replay
