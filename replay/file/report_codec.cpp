#include "replay/file/report_codec.hpp"

#include "replay/file/values.hpp"

namespace phalanx::replay {

Bytes encode_report(const DesyncReport& report) {
  Bytes bytes;
  ByteWriter out(bytes);
  out.varint(report.tick);
  write_optional(out, report.player);
  write_flag(out, report.blame_undetermined);
  write_flag(out, report.repaired);
  out.text(report.phase);
  out.text(report.note);
  out.varint(report.differences.size());
  for (const Difference& difference : report.differences) {
    out.text(difference.table);
    out.text(difference.field);
    out.varint(difference.row);
    write_optional(out, difference.entity);
    out.text(difference.left);
    out.text(difference.right);
  }
  return bytes;
}

DesyncReport decode_report(ByteReader& in) {
  DesyncReport report;
  report.tick = in.varint<Tick>();
  report.player = read_optional<PlayerId>(in);
  report.blame_undetermined = read_flag(in);
  report.repaired = read_flag(in);
  report.phase = in.text();
  report.note = in.text();
  report.differences.resize(in.count(6));
  for (Difference& difference : report.differences) {
    difference.table = in.text();
    difference.field = in.text();
    difference.row = in.varint<std::uint32_t>();
    difference.entity = read_optional<std::uint64_t>(in);
    difference.left = in.text();
    difference.right = in.text();
  }
  return report;
}

std::optional<DesyncReport> decode_report(ByteView bytes) {
  ByteReader in(bytes);
  DesyncReport report = decode_report(in);
  if (!in.done()) return std::nullopt;
  return report;
}

}  // namespace phalanx::replay
