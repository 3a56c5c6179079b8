#include <algorithm>

#include "phalanx/sim/fixed.hpp"

namespace phalanx {
namespace {

constexpr std::uint64_t largest_magnitude = std::uint64_t{1} << 62;

bool take_one_of(std::string_view& text, std::string_view choices) {
  if (text.empty() || choices.find(text.front()) == std::string_view::npos) return false;
  text.remove_prefix(1);
  return true;
}

bool take_negative_sign(std::string_view& text) {
  return !take_one_of(text, "+") && take_one_of(text, "-");
}

std::string take_digits(std::string_view& text) {
  std::string digits;
  for (std::string_view before = text; take_one_of(text, "0123456789_"); before = text) {
    if (before.front() != '_') digits += before.front();
  }
  return digits;
}

/// The digits, with the decimal point after the first `point` of them, times `scale`.
std::optional<std::uint64_t> scale_digits(const std::string& digits, std::int64_t point,
                                          std::uint64_t scale) {
  const auto size = static_cast<std::int64_t>(digits.size());
  const auto digit = [&](std::int64_t at) {
    return at >= 0 && at < size ? static_cast<std::uint64_t>(digits[std::size_t(at)] - '0') : 0;
  };
  std::uint64_t whole = 0;
  for (std::int64_t at = 0; at < point; ++at) {
    if (whole > largest_magnitude / scale / 10) return std::nullopt;
    whole = whole * 10 + digit(at);
  }
  // Long multiplication from the last digit. Doubling keeps the half that decides the rounding.
  std::uint64_t doubled = 0;
  for (std::int64_t at = size - 1; at >= point; --at) {
    doubled = (digit(at) * 2 * scale + doubled) / 10;
  }
  const std::uint64_t magnitude = whole * scale + (doubled + 1) / 2;
  if (magnitude > largest_magnitude) return std::nullopt;
  return magnitude;
}

}  // namespace

std::optional<std::int64_t> parse_decimal(std::string_view text, std::uint32_t scale) {
  const bool negative = take_negative_sign(text);
  std::string digits = take_digits(text);
  auto point = static_cast<std::int64_t>(digits.size());
  if (take_one_of(text, ".")) digits += take_digits(text);
  if (take_one_of(text, "eE")) {
    const bool shrinks = take_negative_sign(text);
    const std::string exponent = take_digits(text);
    if (exponent.empty() || exponent.size() > 3) return std::nullopt;
    point += shrinks ? -std::stoi(exponent) : std::stoi(exponent);
  }
  if (digits.empty() || !text.empty() || scale == 0) return std::nullopt;
  const std::optional<std::uint64_t> magnitude = scale_digits(digits, point, scale);
  if (!magnitude) return std::nullopt;
  return static_cast<std::int64_t>(negative ? 0 - *magnitude : *magnitude);
}

std::string format_decimal(std::int64_t raw, int fraction_bits) {
  const auto bits = static_cast<std::uint64_t>(raw);
  const std::uint64_t magnitude = raw < 0 ? 0 - bits : bits;
  const std::uint64_t mask = (std::uint64_t{1} << fraction_bits) - 1;
  std::string text = raw < 0 ? "-" : "";
  text += std::to_string(magnitude >> fraction_bits);
  if ((magnitude & mask) != 0) text += '.';
  for (std::uint64_t rest = magnitude & mask; rest != 0; rest &= mask) {
    rest *= 10;
    text += static_cast<char>('0' + (rest >> fraction_bits));
  }
  return text;
}

}  // namespace phalanx
