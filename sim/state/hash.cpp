#include <array>

#include "phalanx/sim/state.hpp"
#include "sim/state/checksum.hpp"
#include "sim/state/raw_values.hpp"

namespace phalanx {
namespace {

/// Part of the hash's definition: another size gives other hashes.
constexpr std::size_t block_bytes = std::size_t{1} << 15;
/// Below this, waking other threads costs more than it saves.
constexpr std::size_t bytes_per_job = std::size_t{1} << 18;

/// Zero for a block of defaults.
std::uint64_t hash_block(const Field& field, std::size_t offset, bool use_avx2) {
  ByteView block = field.bytes().subspan(offset);
  block = block.first(std::min(block.size(), block_bytes));
  if (all_zero(block)) return 0;
  if constexpr (!native_is_little_endian) {
    std::array<std::uint8_t, block_bytes> copy{};
    std::copy(block.begin(), block.end(), copy.begin());
    swap_if_big_endian({copy.data(), block.size()}, field.type().width);
    return checksum({copy.data(), block.size()});
  }
  return use_avx2 ? checksum_avx2(block.data(), block.size(), 0) : checksum(block);
}

}  // namespace

std::uint64_t State::hash(Workers& workers) {
  blocks_.clear();
  digest_.clear();
  const auto digest = [this](std::uint64_t label, std::uint64_t value) {
    std::array<std::uint64_t, 2> pair{label, value};
    const std::span<std::uint8_t> bytes(reinterpret_cast<std::uint8_t*>(pair.data()), sizeof pair);
    swap_if_big_endian(bytes, sizeof label);
    ByteWriter(digest_).raw(bytes);
  };

  std::size_t total_bytes = 0;
  for (const Table* table : tables_) {
    if (table->rows() == 0) continue;
    const std::uint64_t table_label = checksum(bytes_of(table->name()));
    if (table->rows() != table->least_rows()) digest(table_label, table->rows());
    for (const Field* field : table->fields()) {
      const std::uint64_t label = checksum(bytes_of(field->name()), table_label);
      const std::size_t size = field->bytes().size();
      for (std::size_t offset = 0; offset < size; offset += block_bytes) {
        blocks_.push_back({field, offset, label + offset, 0});
      }
      total_bytes += size;
    }
  }

  const auto jobs = static_cast<std::uint32_t>(total_bytes / bytes_per_job + 1);
  workers.run(jobs, [&](std::uint32_t job, std::uint32_t /*thread*/) {
    for (std::size_t i = blocks_.size() * job / jobs; i < blocks_.size() * (job + 1) / jobs; ++i) {
      blocks_[i].hash = hash_block(*blocks_[i].field, blocks_[i].offset, workers.use_avx2());
    }
  });
  for (const Block& block : blocks_) {
    if (block.hash != 0) digest(block.label, block.hash);
  }
  return checksum(digest_);
}

}  // namespace phalanx
