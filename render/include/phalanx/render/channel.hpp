#pragma once

// All that passes between a match and its window. Each has a thread of its own, and neither ever
// waits for the other, so a slow or minimised window cannot stall a match.

#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "phalanx/core/view.hpp"

namespace phalanx::render {

struct Snapshot;

/// What the person at the window asks of the match.
struct Request {
  enum class Kind : std::uint8_t {
    act,    ///< `action`.
    pause,  ///< If `number` is 1; resumes if it is 0.
    speed,  ///< `number` percent.
    save,
    surrender,
    chat,       ///< `text`.
    ready,      ///< If `number` is 1.
    start,      ///< From the lobby.
    take_seat,  ///< `seat`.
    set_team,   ///< Of `seat`, to `number`.
    set_bot,    ///< On `seat`, if `number` is 1.
    go_on_alone,
    seek,        ///< To the tick `number`.
    step,        ///< One tick on, or back if `number` is negative.
    watch_seat,  ///< Through the eyes of `seat`.
    watch_all,
    take_over,  ///< Play on from this tick of the replay.
  };

  Kind kind = Kind::act;
  std::int64_t number = 0;
  PlayerId seat = 0;
  core::Action action;
  std::string text;
};

/// A person in a network match.
struct Member {
  std::string name;
  std::optional<PlayerId> seat;
  bool is_me = false;
  bool ready = false;
  /// Why the others are waiting for them. Empty if they keep up.
  std::string trouble;
};

/// One player's figures at one tick, for the graphs.
struct Standing {
  std::int64_t army = 0;
  std::int64_t resources = 0;
};
using History = std::map<Tick, std::vector<Standing>>;

/// What there is to know of a match besides its state.
struct Status {
  enum class Mode : std::uint8_t { solo, network, replay };
  enum class Stage : std::uint8_t { connecting, lobby, playing, paused, stranded, ended };

  Mode mode = Mode::solo;
  Stage stage = Stage::connecting;
  std::vector<Seat> seats;
  /// None for someone who only watches.
  std::optional<PlayerId> seat;
  std::uint32_t speed_percent = 100;
  std::uint32_t ticks_per_second = 20;

  std::vector<Member> members;
  bool may_start = false;
  std::string invite;

  Tick first_tick = 0;
  Tick last_tick = 0;
  std::shared_ptr<const History> history;
};

struct Notice {
  std::string text;
  bool alarming = false;
};

/// What has come from the match since the window last asked.
struct News {
  /// The latest. Null until there is a state.
  std::shared_ptr<const Snapshot> snapshot;
  Status status;
  std::vector<core::EventView> events;
  std::vector<Notice> notices;
  /// The match's thread has ended.
  bool finished = false;
};

/// Safe to use from any thread.
class Channel {
 public:
  // For the match.
  void publish(std::shared_ptr<const Snapshot> snapshot);
  void publish(Status status);
  /// Those that a window is too slow to take are dropped.
  void publish(std::span<const core::EventView> events);
  void notify(Notice notice);
  void finish();
  std::vector<Request> take_requests();
  [[nodiscard]] bool closed() const;

  // For the window.
  News take_news();
  void request(Request request);
  void close();

 private:
  mutable std::mutex mutex_;
  News news_;
  std::vector<Request> requests_;
  bool closed_ = false;
};

/// Copies what one player may know out of a simulation, on the match's thread.
class Feed {
 public:
  explicit Feed(Channel& channel) : channel_(channel) {}

  /// Whose eyes to look through. With none, everyone's at once.
  void watch(std::optional<PlayerId> seat, std::size_t seats);
  /// Passes on the last tick's events. Call it after each step.
  void note_step(const Simulation& simulation);
  /// Shows the present state, to be reached from the last one over `glide`. It does nothing if
  /// that tick is on show already, unless `changed`.
  void show(const Simulation& simulation, std::chrono::duration<double> glide,
            bool changed = false);

 private:
  [[nodiscard]] std::vector<core::View> views_of(const Simulation& simulation) const;

  Channel& channel_;
  std::optional<PlayerId> seat_;
  std::size_t seats_ = 1;
  std::shared_ptr<const Snapshot> shown_;
};

}  // namespace phalanx::render
