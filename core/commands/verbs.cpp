#include "core/commands/verbs.hpp"

namespace phalanx::core {

const std::vector<VerbForm>& verb_forms() {
  static const std::vector<VerbForm> forms{
      {"move", "at"},
      {"attack_move", "at"},
      {"patrol", "at"},
      {"attack", "target"},
      {"attack_ground", "at"},
      {"follow", "target"},
      {"smart", ""},
      {"stop", ""},
      {"hold", ""},
      {"cast", "ability"},
      {"select", ""},
      {"select_add", ""},
      {"select_toggle", "units"},
      {"focus", ""},
      {"alliance", "toward"},
      {"harvest", "target"},
      {"return", ""},
      {"repair", "target"},
      {"pick_up", "target"},
      {"build", "type"},
      {"rally", ""},
      {"train", "type"},
      {"research", "research"},
      {"upgrade", "type"},
      {"revive", "target"},
      {"cancel", ""},
      {"use", ""},
      {"drop", ""},
      {"give", "target"},
      {"sell", "target"},
      {"buy", "type"},
      {"patron", "target"},
      {"custom", "handler"},
  };
  return forms;
}

std::string_view name_of(Verb verb) { return form_of(verb).name; }

}  // namespace phalanx::core
