#pragma once

#include "net/match/inquiry.hpp"
#include "net/session/feed.hpp"

namespace phalanx::net {

/// The sequencer's part in a desync. It takes one dissent at a time, earliest first: it counts who
/// agrees with whom, hears one dissenter's evidence, decides who is wrong, and has them repaired.
class Arbiter {
 public:
  Arbiter(Context& context, Feeds& feeds) : context_(context), feeds_(feeds) {}

  void update();
  void on_evidence(const PeerId& from, message::Evidence evidence);
  /// Runs a tick of the inquiry. False if there is none.
  bool study();
  [[nodiscard]] bool studying() const { return case_ && !case_->inquiry.done(); }

  [[nodiscard]] bool busy() const { return case_.has_value(); }
  /// Whether so many players dissent that new ticks would only have to be run again.
  [[nodiscard]] bool sequencer_in_doubt() const;

 private:
  struct Case {
    Index index;
    Tick tick;
    Time opened;
    Inquiry inquiry;
    std::optional<PeerId> witness;
    std::optional<message::Evidence> evidence;
  };

  /// How the present players stand on the case's tick.
  struct Tally {
    std::size_t players = 0;
    std::size_t undeclared = 0;
    /// A hash that more than half of them have, and at least two.
    std::optional<std::uint64_t> majority;
    std::size_t majority_size = 0;
  };

  struct Finding {
    bool sequencer_wrong = false;
    bool undetermined = false;
    std::string note;
  };

  void open_case();
  void summon();
  void judge();
  [[nodiscard]] const message::Dissent* dissent_of(const PeerId& peer) const;
  [[nodiscard]] Tally tally() const;
  [[nodiscard]] Finding weigh(const replay::DesyncSide& theirs) const;
  /// Seals the verdict, and gives its place.
  Index pronounce(const Member& blamed, replay::DesyncReport& report);
  void send_repair(const PeerId& peer, Index index, replay::DesyncReport& report,
                   const replay::DesyncSide& standing);

  Context& context_;
  Feeds& feeds_;
  std::optional<Case> case_;
};

}  // namespace phalanx::net
