#include "render/menu/setup_screen.hpp"

#include <charconv>
#include <filesystem>
#include <random>

#include "render/gui/forms.hpp"
#include "render/menu/seat_fields.hpp"
#include "render/text/words.hpp"

namespace phalanx::render {
namespace {

constexpr int least_players = 2;
constexpr int most_players = 12;
constexpr float list_width = 220;
constexpr float preview_side = 220;
constexpr float seats_width = 510;
constexpr float seats_height = 282;
constexpr float summary_height = 36;

struct Generated {
  const char* name;
  const char* summary;
};

/// The scenarios that are made for any number of players.
constexpr Generated generated_scenarios[] = {
    {"skirmish", "Gather, build a base and raze the others."},
    {"battle", "3,000 units, ready to fight."}};

const Game& game_of(const MenuOffer& listed) { return listed.game ? *listed.game : rts_game(); }

/// A game is a folder, whose scenario often has a name that tells nothing.
std::string title_of_file(const std::filesystem::path& path) {
  const bool plain = path.stem() == "scenario" || path.stem() == "game";
  return title_of((plain ? path.parent_path().filename() : path.stem()).string());
}

/// Any text will do, so that friends can agree on a word.
std::uint64_t seed_of(std::string_view text) {
  std::uint64_t seed = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
  return error == std::errc() && end == text.data() + text.size() ? seed : checksum(bytes_of(text));
}

}  // namespace

void SetupScreen::open(const MenuOffer& listed, Purpose purpose) {
  if (purpose != purpose_) seated_scenario_.clear();
  purpose_ = purpose;
  reseed();
  survey_map(listed);
}

void SetupScreen::set_players(std::size_t count) {
  players_ = std::clamp(int(count), least_players, most_players);
}

void SetupScreen::reseed() { seed_ = std::to_string(std::random_device()() % 1'000'000); }

void SetupScreen::survey_map(const MenuOffer& listed) {
  failure_.clear();
  const SetupOptions options{.seed = seed_of(seed_), .players = std::uint32_t(players_)};
  preview_.ask([&game = game_of(listed), load = listed.load, scenario = scenario_, options] {
    return (load ? load(scenario, options) : load_setup(scenario, options))
        .and_then([&](Bytes setup) { return survey(game, std::move(setup)); });
  });
}

void SetupScreen::adopt_seats(const MatchInfo& match) {
  if (std::exchange(seated_scenario_, scenario_) != scenario_) seats_.clear();
  const bool fresh = seats_.empty();
  seats_.resize(std::min(seats_.size(), match.seats.size()));
  while (seats_.size() < match.seats.size()) {
    Seat& seat = seats_.emplace_back(match.seats[seats_.size()]);
    if (purpose_ != Purpose::play && seats_.size() == 2) seat.bot = false;
  }
  if (fresh && purpose_ == Purpose::play) {
    own_seat_ = std::size_t(std::ranges::find(seats_, false, &Seat::bot) - seats_.begin());
  }
  if (own_seat_ >= seats_.size() || purpose_ != Purpose::play) own_seat_ = 0;
}

std::optional<MenuChoice> SetupScreen::draw(const MenuOffer& listed, std::string& name) {
  if (preview_.poll() && preview_.result() != nullptr) adopt_seats(preview_.result()->match);
  // By Purpose.
  constexpr const char* headings[] = {"Play against bots", "Host a match", "Change the map"};
  constexpr const char* verbs[] = {"Start", "Open the lobby", "Play this map"};
  const Dialog dialog("setup", vec2(0.5F));
  label(headings[int(purpose_)], gold_ink, Type::large);
  ImGui::BeginGroup();
  bool changed = draw_maps(listed);
  preview_.draw(preview_side);
  ImGui::EndGroup();
  ImGui::SameLine(0, 16);
  ImGui::BeginGroup();
  changed = draw_map_options() || changed;
  draw_seats();
  draw_summary();
  if (purpose_ != Purpose::lobby) text_field("##name", "Your name", name, 32, 200);
  if (purpose_ == Purpose::host) {
    ImGui::SameLine();
    ImGui::Checkbox("Ask the router for a port", &map_port_);
    hint("Lets friends join over the internet, if your router allows UPnP or NAT-PMP.");
  }
  ImGui::EndGroup();
  if (changed) survey_map(listed);

  ImGui::BeginDisabled(preview_.result() == nullptr);
  const bool started = ImGui::Button(verbs[int(purpose_)], {list_width, 34});
  ImGui::EndDisabled();
  ImGui::SameLine(0, 16);
  if (ImGui::Button("Back", {120, 34})) return MenuChoice();
  if (!failure_.empty()) label(failure_, alarm_ink, Type::normal, seats_width);
  if (!started) return std::nullopt;
  Result<MenuChoice> made = choice(listed, name);
  if (made) return std::move(*made);
  failure_ = made.error().message;
  return std::nullopt;
}

bool SetupScreen::draw_maps(const MenuOffer& listed) {
  const std::string before = scenario_;
  const auto add = [&](const std::string& scenario, const std::string& title, const char* summary) {
    ImGui::PushID(scenario.c_str());
    ImGui::BeginGroup();
    if (selectable_text(title, scenario == before)) scenario_ = scenario;
    ImGui::EndGroup();
    hint(summary);
    ImGui::PopID();
  };
  ImGui::BeginChild("maps", {list_width, 170}, true);
  for (const auto& [name, summary] : generated_scenarios) add(name, title_of(name), summary);
  for (const std::string& path : listed.scenarios) add(path, title_of_file(path), path.c_str());
  ImGui::EndChild();
  return scenario_ != before;
}

bool SetupScreen::draw_map_options() {
  const std::string seed_before = seed_;
  ImGui::AlignTextToFramePadding();
  label("Seed");
  ImGui::SameLine();
  text_field("##seed", "", seed_, 20, 110);
  hint("The same seed gives the same map and the same bots.");
  ImGui::SameLine();
  if (ImGui::Button("Another")) reseed();
  const auto is_chosen = [&](const Generated& it) { return scenario_ == it.name; };
  bool resized = false;
  if (std::ranges::any_of(generated_scenarios, is_chosen)) {
    ImGui::SameLine(0, 24);
    ImGui::SetNextItemWidth(200);
    resized = ImGui::SliderInt("##players", &players_, least_players, most_players, "%d players",
                               ImGuiSliderFlags_NoInput);
  }
  return resized || seed_ != seed_before;
}

void SetupScreen::draw_seats() {
  const bool hosting = purpose_ != Purpose::play;
  ImGui::BeginChild("seats", {seats_width, seats_height}, true);
  for (std::size_t index = 0; index < seats_.size(); ++index) {
    Seat& seat = seats_[index];
    ImGui::PushID(int(index));
    edit_colour(seat, seats_, index);
    ImGui::SameLine();
    caption(seat.name.empty() ? fmt::format("Player {}", index + 1) : seat.name, 150);
    edit_team(seat, seats_.size());
    ImGui::SameLine();
    if (index == own_seat_) {
      label("You", gold_ink);
    } else {
      edit_bot(seat, hosting ? "Open" : "Nobody");
      if (!hosting) ImGui::SameLine();
      if (!hosting && ImGui::Button("Sit")) {
        std::swap(seats_[own_seat_].bot, seat.bot);
        std::swap(seats_[own_seat_].difficulty, seat.difficulty);
        own_seat_ = index;
      }
    }
    ImGui::PopID();
  }
  ImGui::EndChild();
}

void SetupScreen::draw_summary() const {
  std::string_view summary =
      preview_.result() != nullptr ? preview_.result()->objective : std::string_view();
  for (const Generated& generated : generated_scenarios) {
    if (scenario_ == generated.name) summary = generated.summary;
  }
  ImGui::BeginChild("summary", {seats_width, summary_height});
  label(summary, ink, Type::normal, seats_width - 20);
  ImGui::EndChild();
}

Result<MenuChoice> SetupScreen::choice(const MenuOffer& listed, const std::string& name) const {
  std::vector<Seat> seats = seats_;
  seats[own_seat_].bot = false;
  if (purpose_ == Purpose::play && !name.empty()) seats[own_seat_].name = name;
  return game_of(listed).with_seats(preview_.result()->setup, seats).map([&](Bytes setup) {
    return MenuChoice{purpose_ == Purpose::play ? MenuChoice::Kind::play : MenuChoice::Kind::host,
                      scenario_,
                      int(seats.size()),
                      name,
                      std::move(setup),
                      PlayerId(own_seat_),
                      map_port_ && purpose_ == Purpose::host};
  });
}

}  // namespace phalanx::render
