#include "render/sound/speaker.hpp"

#include <cstdlib>
#include <filesystem>

namespace phalanx::render {
namespace {

/// Asked to open a sound card where there is none, ALSA fills the terminal with complaints.
bool may_have_sound() {
#ifdef __linux__
  std::error_code ignored;
  return std::filesystem::exists("/dev/snd", ignored) || std::getenv("PULSE_SERVER") != nullptr ||
         std::getenv("ALSOFT_CONF") != nullptr;
#else
  return true;
#endif
}

}  // namespace

Speaker::Speaker(float volume) {
  if (volume > 0 && may_have_sound()) device_ = alcOpenDevice(nullptr);
  if (device_ != nullptr) context_ = alcCreateContext(device_, nullptr);
  if (context_ == nullptr) return;
  alcMakeContextCurrent(context_);
  alListenerf(AL_GAIN, volume);
  alGenBuffers(tones, buffers_.data());
  alGenSources(tones, sources_.data());
  for (int tone = 0; tone < tones; ++tone) {
    const std::vector<std::int16_t> samples = synthesise(Tone(tone));
    alBufferData(buffers_[tone], AL_FORMAT_MONO16, samples.data(), ALsizei(samples.size() * 2),
                 samples_per_second);
    alSourcei(sources_[tone], AL_BUFFER, ALint(buffers_[tone]));
  }
}

Speaker::~Speaker() {
  if (context_ != nullptr) {
    alDeleteSources(tones, sources_.data());
    alDeleteBuffers(tones, buffers_.data());
    alcMakeContextCurrent(nullptr);
    alcDestroyContext(context_);
  }
  if (device_ != nullptr) alcCloseDevice(device_);
}

void Speaker::play(Tone tone) {
  if (context_ == nullptr) return;
  ALint state = 0;
  alGetSourcei(sources_[std::size_t(tone)], AL_SOURCE_STATE, &state);
  if (state != AL_PLAYING) alSourcePlay(sources_[std::size_t(tone)]);
}

}  // namespace phalanx::render
