#pragma once

// Recording a network match.

#include <optional>
#include <span>
#include <string>

#include "phalanx/replay/recorder.hpp"

namespace phalanx::net {

/// Hears all that a replay of a session needs. It must not call back into the session.
class Journal {
 public:
  virtual ~Journal() = default;

  /// The match has begun, or this peer has joined it under way.
  virtual void begin(const replay::Header& /*header*/, Simulation& /*simulation*/) {}
  /// A tick, told once its hash has been checked against the sequencer's.
  virtual void record(Simulation& /*simulation*/, const replay::Step& /*step*/) {}
  /// The ticks after `last_kept` do not count after all.
  virtual void supersede(Tick /*last_kept*/) {}
  /// The state was replaced by a snapshot.
  virtual void anchor(Simulation& /*simulation*/) {}
  virtual void chat(const replay::ChatLine& /*line*/) {}
  virtual void desync(const replay::DesyncReport& /*report*/) {}
};

/// A journal that writes a replay. A failure to write never stops the match.
class Recording : public Journal {
 public:
  explicit Recording(std::string path, replay::RecordOptions options = {})
      : path_(std::move(path)), options_(options) {}

  void begin(const replay::Header& header, Simulation& simulation) override;
  void record(Simulation& simulation, const replay::Step& step) override;
  void supersede(Tick last_kept) override;
  void anchor(Simulation& simulation) override;
  void chat(const replay::ChatLine& line) override;
  void desync(const replay::DesyncReport& report) override;

  /// Completes the file, once the session has ended. Fails if recording has, and take_failure() has
  /// not told of it.
  Result<void> finish(Simulation& simulation);
  /// Why recording has stopped. Gives that once.
  std::optional<Error> take_failure();

 private:
  std::string path_;
  replay::RecordOptions options_;
  std::optional<replay::Recorder> recorder_;
  std::optional<Error> failure_;
};

}  // namespace phalanx::net
