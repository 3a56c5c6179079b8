#pragma once

#include <array>
#include <deque>

#include "phalanx/render/channel.hpp"

namespace phalanx::render {

/// The lines that come and go over the world, and the box in which chat is typed.
class Messages {
 public:
  void open_chat() { chatting_ = true; }
  void draw(Channel& channel, const News& news, double seconds);

 private:
  struct Message {
    Notice notice;
    double since = 0;
  };

  void take_in(const News& news, double seconds);
  void draw_chat(Channel& channel);

  std::deque<Message> log_;
  Message refusal_;
  std::array<char, 400> typed_{};
  bool chatting_ = false;
};

}  // namespace phalanx::render
