// The one file that knows toml++.
#include <toml++/toml.h>

#include <algorithm>

#include "core/content/document.hpp"

namespace phalanx::core {
namespace {

constexpr int deepest_nesting = 16;
/// The parser recurses once for each part of a dotted key, with no bound of its own.
constexpr std::size_t most_key_parts = 256;

class TomlConverter {
 public:
  TomlConverter(std::string_view file, std::string_view text) : file_(file) {
    for (std::size_t start = 0; start <= text.size();) {
      const std::size_t end = std::min(text.find('\n', start), text.size());
      lines_.push_back(text.substr(start, end - start));
      check_dotted_keys(lines_.back());
      start = end + 1;
    }
  }

  [[nodiscard]] Entry convert(const toml::node& node, std::string_view key, int depth) const {
    Entry entry{.file = file_, .line = node.source().begin.line, .key = std::string(key)};
    if (depth > deepest_nesting) entry.reject("values are nested more than 16 deep");
    if (const toml::table* table = node.as_table()) {
      for (const auto& [name, member] : *table) {
        entry.children.push_back(convert(member, name.str(), depth + 1));
      }
      std::stable_sort(entry.children.begin(), entry.children.end(),
                       [](const Entry& a, const Entry& b) { return a.line < b.line; });
    } else if (const toml::array* list = node.as_array()) {
      entry.kind = Entry::Kind::list;
      for (const toml::node& item : *list) entry.children.push_back(convert(item, key, depth + 1));
    } else {
      convert_value(node, entry);
    }
    return entry;
  }

 private:
  void check_dotted_keys(std::string_view line) const {
    std::size_t parts = 0;
    char quote = 0;
    for (const char letter : line) {
      if (quote != 0) {
        if (letter == quote) quote = 0;
      } else if (letter == '"' || letter == '\'') {
        quote = letter;
      } else if (letter == ',' || letter == '=') {
        parts = 0;
      }
      if (letter == '.' && ++parts > most_key_parts) {
        throw ContentError(file_, lines_.size(), "more than 256 dots in one key or value");
      }
    }
  }

  void convert_value(const toml::node& node, Entry& entry) const {
    entry.kind = Entry::Kind::number;
    if (const auto* whole = node.as_integer()) {
      entry.written = std::to_string(whole->get());
    } else if (node.is_floating_point()) {
      entry.written = number_at(node.source().begin);
    } else if (const auto* text = node.as_string()) {
      entry.kind = Entry::Kind::text;
      entry.written = text->get();
    } else if (const auto* flag = node.as_boolean()) {
      entry.kind = Entry::Kind::flag;
      entry.written = flag->get() ? "true" : "false";
    } else {
      entry.kind = Entry::Kind::date;
    }
  }

  [[nodiscard]] std::string_view number_at(toml::source_position position) const {
    std::string_view rest = lines_.at(position.line - 1);
    // Columns count characters, not bytes.
    for (std::size_t column = 1; column < position.column && !rest.empty(); ++column) {
      rest.remove_prefix(1);
      while (!rest.empty() && (rest.front() & 0xc0) == 0x80) rest.remove_prefix(1);
    }
    return rest.substr(0, rest.find_first_of(" \t\r,]}#"));
  }

  std::string_view file_;
  std::vector<std::string_view> lines_;
};

}  // namespace

Entry parse_document(std::string_view file, std::string_view text) {
  const TomlConverter converter(file, text);
  try {
    return converter.convert(toml::parse(text), "", 0);
  } catch (const toml::parse_error& error) {
    throw ContentError(file, error.source().begin.line, error.description());
  }
}

}  // namespace phalanx::core
