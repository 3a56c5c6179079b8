#include "phalanx/core/extension.hpp"

#include "core/extension/extensions.hpp"

namespace phalanx::core {

Table& Extension::add_table(std::string_view name, std::uint32_t most_rows,
                            std::uint32_t least_rows) {
  return battlefield_.host_.tables_.emplace_back(battlefield_.world_.state, qualified(name),
                                                 most_rows, least_rows);
}

Record& Extension::add_record(std::string_view name) {
  return battlefield_.host_.records_.emplace_back(battlefield_.world_.state, qualified(name));
}

void Extension::add_phase(std::string_view name, std::function<void()> run) {
  battlefield_.host_.phases_.push_back({qualified(name), std::move(run)});
}

void Extension::add_command(std::string_view name,
                            std::function<Refusal(const CustomCommand&)> handle) {
  battlefield_.host_.commands_.push_back({qualified(name), std::move(handle)});
}

void Extension::add_effect(std::string_view name, std::function<Refusal(const Cast&)> handle) {
  battlefield_.host_.effects_.push_back({qualified(name), std::move(handle)});
}

std::string Extension::qualified(std::string_view name) const {
  return battlefield_.extension_name_ + '.' + std::string(name);
}

Table& Extension::unit_table() const { return battlefield_.world_.units; }

std::uint32_t Extension::unit_row(EntityId id) const {
  const Units& units = battlefield_.world_.units;
  const Slot slot = slot_of(id);
  return slot < units.rows() && units.id[slot] == id ? slot : 0;
}

}  // namespace phalanx::core
