#include <utility>

#include "phalanx/net/journal.hpp"

namespace phalanx::net {

void Recording::begin(const replay::Header& header, Simulation& simulation) {
  Result<replay::Recorder> started = replay::Recorder::start(path_, header, simulation, options_);
  if (started) {
    recorder_ = std::move(*started);
  } else {
    failure_ = started.error();
  }
}

void Recording::record(Simulation& simulation, const replay::Step& step) {
  if (recorder_) recorder_->record(simulation, step.commands, step.hash);
}

void Recording::supersede(Tick last_kept) {
  if (recorder_) recorder_->supersede(last_kept);
}

void Recording::anchor(Simulation& simulation) {
  if (recorder_) recorder_->anchor(simulation);
}

void Recording::chat(const replay::ChatLine& line) {
  if (recorder_) recorder_->chat(line);
}

void Recording::desync(const replay::DesyncReport& report) {
  if (recorder_) recorder_->desync(report);
}

Result<void> Recording::finish(Simulation& simulation) {
  std::optional<replay::Recorder> recorder = std::exchange(recorder_, std::nullopt);
  if (recorder) return recorder->finish(simulation);
  if (const std::optional<Error> failure = take_failure()) return fail(*failure);
  return {};
}

std::optional<Error> Recording::take_failure() {
  return recorder_ ? recorder_->take_failure() : std::exchange(failure_, std::nullopt);
}

}  // namespace phalanx::net
