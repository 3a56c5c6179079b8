#pragma once

#include <AL/al.h>
#include <AL/alc.h>

#include <array>

#include "render/sound/tones.hpp"

namespace phalanx::render {

/// Plays tones through OpenAL, or nothing if there is no device.
class Speaker {
 public:
  explicit Speaker(float volume);
  ~Speaker();
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;

  /// A tone that is still sounding is not begun again, so a battle is no louder than a duel.
  void play(Tone tone);

 private:
  static constexpr int tones = int(Tone::count);

  ALCdevice* device_ = nullptr;
  ALCcontext* context_ = nullptr;
  std::array<ALuint, tones> buffers_{};
  std::array<ALuint, tones> sources_{};
};

}  // namespace phalanx::render
