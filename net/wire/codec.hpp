#pragma once

// Messages are plain structs, and their declaration is their wire format: the members in order.
//
//   unsigned, enum   varint                 string, Bytes   length, bytes
//   bool             0 or 1                 vector          count, items
//   byte array       its bytes              optional        0, or 1 and the value
//   struct           its members            variant         index, then that alternative

#include <algorithm>
#include <array>
#include <concepts>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "phalanx/sim/bytes.hpp"
#include "phalanx/sim/simulation.hpp"

namespace phalanx::net {

/// An item may be a byte on the wire and a hundred in memory, so lists have a limit of their own.
inline constexpr std::size_t most_list_items = std::size_t{1} << 17;

/// The highest value of an enum that is sent. Specialise it for each.
template <class Enum>
inline constexpr std::nullptr_t last_of = nullptr;
template <>
inline constexpr CommandKind last_of<CommandKind> = CommandKind::departure;

namespace codec {

struct AnyMember {
  template <class T>
  operator T() const;
};

/// The most initialisers that an aggregate takes.
template <class T, class... Members>
consteval std::size_t member_count() {
  if constexpr (requires { T{Members{}..., AnyMember{}}; }) {
    return member_count<T, Members..., AnyMember>();
  } else {
    return sizeof...(Members);
  }
}

template <class T, class Visit>
void with_members(T& value, [[maybe_unused]] const Visit& visit) {
  constexpr std::size_t count = member_count<std::remove_const_t<T>>();
  static_assert(count <= 9, "group some of the members in a struct of their own");
  // clang-format off
  if constexpr (count == 1) { auto& [a] = value; visit(a); }
  if constexpr (count == 2) { auto& [a, b] = value; visit(a, b); }
  if constexpr (count == 3) { auto& [a, b, c] = value; visit(a, b, c); }
  if constexpr (count == 4) { auto& [a, b, c, d] = value; visit(a, b, c, d); }
  if constexpr (count == 5) { auto& [a, b, c, d, e] = value; visit(a, b, c, d, e); }
  if constexpr (count == 6) { auto& [a, b, c, d, e, f] = value; visit(a, b, c, d, e, f); }
  if constexpr (count == 7) { auto& [a, b, c, d, e, f, g] = value; visit(a, b, c, d, e, f, g); }
  if constexpr (count == 8) { auto& [a, b, c, d, e, f, g, h] = value; visit(a, b, c, d, e, f, g, h); }
  if constexpr (count == 9) { auto& [a, b, c, d, e, f, g, h, i] = value; visit(a, b, c, d, e, f, g, h, i); }
  // clang-format on
}

class Encoder {
 public:
  explicit Encoder(Bytes& bytes) : out_(bytes) {}

  void put(const std::string& text) { out_.text(text); }
  void put(const Bytes& bytes) { out_.blob(bytes); }
  template <std::size_t Size>
  void put(const std::array<std::uint8_t, Size>& bytes) {
    out_.raw(bytes);
  }
  template <class T>
  void put(const std::vector<T>& items) {
    out_.varint(items.size());
    for (const T& item : items) put(item);
  }
  template <class T>
  void put(const std::optional<T>& value) {
    put(value.has_value());
    if (value) put(*value);
  }
  template <class... Ts>
  void put(const std::variant<Ts...>& value) {
    out_.varint(value.index());
    std::visit([this](const auto& held) { this->put(held); }, value);
  }
  template <class T>
  void put(const T& value) {
    if constexpr (std::unsigned_integral<T> || std::is_enum_v<T>) {
      out_.varint(static_cast<std::uint64_t>(value));
    } else {
      with_members(value, [this](const auto&... members) { (this->put(members), ...); });
    }
  }

 private:
  ByteWriter out_;
};

class Decoder {
 public:
  explicit Decoder(ByteView bytes) : in_(bytes) {}

  [[nodiscard]] bool done() const { return in_.done(); }

  void get(bool& value) { value = in_.varint<std::uint8_t>(1) == 1; }
  void get(std::string& text) { text = in_.text(); }
  void get(Bytes& bytes) {
    const ByteView blob = in_.blob();
    bytes.assign(blob.begin(), blob.end());
  }
  template <std::size_t Size>
  void get(std::array<std::uint8_t, Size>& bytes) {
    const ByteView raw = in_.raw(Size);
    std::copy(raw.begin(), raw.end(), bytes.begin());
  }
  template <class T>
  void get(std::vector<T>& items) {
    const std::size_t count = in_.count();
    if (count > items_left_) return in_.reject();
    items_left_ -= count;
    while (items.size() < count && in_.ok()) get(items.emplace_back());
  }
  template <class T>
  void get(std::optional<T>& value) {
    if (in_.varint<std::uint8_t>(1) == 1) get(value.emplace());
  }
  template <class... Ts>
  void get(std::variant<Ts...>& value) {
    const auto wanted = in_.varint<std::size_t>(sizeof...(Ts) - 1);
    std::size_t index = 0;
    ((index++ == wanted ? get(value.template emplace<Ts>()) : void()), ...);
  }
  template <class T>
  void get(T& value) {
    if constexpr (std::unsigned_integral<T>) {
      value = in_.varint<T>();
    } else if constexpr (std::is_enum_v<T>) {
      value = static_cast<T>(in_.varint(static_cast<std::underlying_type_t<T>>(last_of<T>)));
    } else {
      with_members(value, [this](auto&... members) { (this->get(members), ...); });
    }
  }

 private:
  ByteReader in_;
  std::size_t items_left_ = most_list_items;
};

}  // namespace codec

template <class T>
Bytes encode(const T& value) {
  Bytes bytes;
  codec::Encoder(bytes).put(value);
  return bytes;
}

/// None unless `bytes` are exactly one well-formed T.
template <class T>
std::optional<T> decode(ByteView bytes) {
  std::optional<T> value(std::in_place);
  codec::Decoder decoder(bytes);
  decoder.get(*value);
  if (!decoder.done()) value.reset();
  return value;
}

}  // namespace phalanx::net
