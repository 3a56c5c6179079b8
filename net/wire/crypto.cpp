#include "net/wire/crypto.hpp"

#include <sodium.h>

#include <stdexcept>

namespace phalanx::net {
namespace {

constexpr int base64_variant = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

/// It fails only on a broken system, and then nothing here is safe.
void start_sodium() {
  static const bool started = sodium_init() >= 0;
  if (!started) throw std::runtime_error("libsodium cannot start");
}

}  // namespace

void fill_securely(std::span<std::uint8_t> bytes) {
  start_sodium();
  randombytes_buf(bytes.data(), bytes.size());
}

Key derive(std::string_view purpose, std::initializer_list<ByteView> parts) {
  start_sodium();
  Bytes input;
  ByteWriter out(input);
  out.text(purpose);
  for (const ByteView part : parts) out.blob(part);
  Key key{};
  crypto_generichash(key.data(), key.size(), input.data(), input.size(), nullptr, 0);
  return key;
}

bool same_token(const Token& left, const Token& right) {
  return crypto_verify_16(left.data(), right.data()) == 0;
}

Signed sign(const Key& seed, ByteView message) {
  start_sodium();
  Signed claim;
  std::array<std::uint8_t, crypto_sign_SECRETKEYBYTES> secret{};
  crypto_sign_seed_keypair(claim.signer.data(), secret.data(), seed.data());
  crypto_sign_detached(claim.signature.data(), nullptr, message.data(), message.size(),
                       secret.data());
  sodium_memzero(secret.data(), secret.size());
  return claim;
}

bool verify(const Signed& claim, ByteView message) {
  return crypto_sign_verify_detached(claim.signature.data(), message.data(), message.size(),
                                     claim.signer.data()) == 0;
}

KeyExchange::KeyExchange(const Key& seed) {
  start_sodium();
  crypto_kx_seed_keypair(public_.data(), private_.data(), seed.data());
}

std::optional<KeyExchange::Shared> KeyExchange::agree(const Key& theirs) const {
  if (theirs == public_) return std::nullopt;
  // Peers are equals, so the order of their keys casts the two roles.
  const auto role =
      public_ < theirs ? crypto_kx_client_session_keys : crypto_kx_server_session_keys;
  Shared shared;
  if (role(shared.receive.data(), shared.send.data(), public_.data(), private_.data(),
           theirs.data()) != 0) {
    return std::nullopt;
  }
  return shared;
}

void seal(Bytes& packet, ByteView plain, const Key& key, const Nonce& nonce) {
  const std::size_t header_bytes = packet.size();
  packet.resize(header_bytes + plain.size() + seal_overhead_bytes);
  crypto_aead_xchacha20poly1305_ietf_encrypt(packet.data() + header_bytes, nullptr, plain.data(),
                                             plain.size(), packet.data(), header_bytes, nullptr,
                                             nonce.data(), key.data());
}

std::optional<Bytes> unseal(ByteView packet, std::size_t header_bytes, const Key& key,
                            const Nonce& nonce) {
  if (packet.size() <= header_bytes + seal_overhead_bytes) return std::nullopt;
  const ByteView sealed = packet.subspan(header_bytes);
  Bytes plain(sealed.size() - seal_overhead_bytes);
  if (crypto_aead_xchacha20poly1305_ietf_decrypt(plain.data(), nullptr, nullptr, sealed.data(),
                                                 sealed.size(), packet.data(), header_bytes,
                                                 nonce.data(), key.data()) != 0) {
    return std::nullopt;
  }
  return plain;
}

std::string to_base64(ByteView bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), base64_variant), '\0');
  sodium_bin2base64(text.data(), text.size(), bytes.data(), bytes.size(), base64_variant);
  text.pop_back();
  return text;
}

std::optional<Bytes> from_base64(std::string_view text) {
  Bytes bytes(text.size() + 1);
  std::size_t size = 0;
  if (text.empty() || sodium_base642bin(bytes.data(), bytes.size(), text.data(), text.size(),
                                        nullptr, &size, nullptr, base64_variant) != 0) {
    return std::nullopt;
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace phalanx::net
