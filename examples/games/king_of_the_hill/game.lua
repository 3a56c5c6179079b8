-- The hill is on an island. Whoever holds it alone gains crystal, and wins by holding it long enough.

local settings = game.settings { seconds_to_win = 120, wage = 4, marines = 3, raid_seconds = 40 }
local hill = game.state { king = -1 }
local score = game.player_state { seconds = 0, landings = 0 }

local nobody = -1

game.objective(("Ship your army to the island, and hold the hill for %d seconds."):format(settings.seconds_to_win))
game.figure("Held", score, "seconds")
game.scoreboard(score, { "seconds", "landings" })

---@return integer # The player who has the hill to themselves, or nobody.
local function holder()
  local found = nobody
  for _, unit in ipairs(game.units { region = "hill" }) do
    if unit.owner == "hostile" or (found ~= nobody and found ~= unit.owner) then return nobody end
    found = unit.owner --[[@as integer]]
  end
  return found
end

---Pirates test each king, so that there is a fight even with one player.
---@param strength integer
local function raid(strength)
  game.say("Pirates have landed.")
  for _, landing in ipairs(game.path("landing")) do
    for _ = 1, strength do
      game.order(game.spawn("pikeman", "hostile", landing) or {}, "attack_move", { at = game.centre("hill") })
    end
  end
end

game.every(1, function()
  for _, player in ipairs(game.players) do game.grant(player, { gold = settings.wage }) end
  local king = holder()
  if king ~= hill.king and king ~= nobody then
    for _, player in ipairs(game.players) do
      game.say(player == king and "The hill is yours." or "The enemy has the hill.", player)
    end
  end
  hill.king = king
  if king == nobody then return end
  game.grant(king, { crystal = 1 })
  score[king].seconds = score[king].seconds + 1
  if score[king].seconds == settings.seconds_to_win then return game.finish(king) end
  if score[king].seconds % settings.raid_seconds == 0 then raid(score[king].seconds // settings.raid_seconds) end
end)

game.on("unloaded", function(event)
  local player = event.unit.owner
  if player then score[player].landings = score[player].landings + 1 end
end)

game.command("marines", {
  description = "Lands pikemen on your side of the island.",
  types = "fort",
  price = { gold = 200 },
}, function(command)
  local landings = game.path("landing")
  table.sort(landings, function(a, b) return game.distance(a, command.unit) < game.distance(b, command.unit) end)
  local squad = {}
  for _ = 1, settings.marines do squad[#squad + 1] = game.spawn("pikeman", command.player, landings[1]) end
  game.order(squad, "attack_move", { at = game.centre("hill") })
end)
