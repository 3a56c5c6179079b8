-- Waves run from the gate to the exit. The players build a maze of towers, but may never shut it.

local settings = game.settings {
  lives = 20,
  pause = 25,
  waves = { { type = "runner", count = 8, bounty = 4 } },
}
local match = game.state { lives = settings.lives, wave = 0, to_come = 0 }
local score = game.player_state { kills = 0, earned = 0 }
local runner = game.unit_state { bounty = 0 }
local tower = game.unit_state { sold = false }

local horde = "extra"
local gate, exit = game.centre("gate"), game.centre("exit")

game.objective("Runners come from the north. Build a maze of towers, and let none out in the south.")
game.figure("Lives", match, "lives")
game.figure("Wave", match, "wave")
game.scoreboard(score, { "kills", "earned" })

game.timer("runner", function(number)
  local wave = settings.waves[number]
  local unit = game.spawn(wave.type, horde, gate)
  match.to_come = match.to_come - 1
  if not unit then return end
  runner[unit].bounty = wave.bounty
  game.order(unit, "move", { at = exit })
end)

local function start_wave()
  match.wave = match.wave + 1
  local wave = settings.waves[match.wave]
  game.say(("Wave %d of %d: %s × %d"):format(match.wave, #settings.waves, game.type(wave.type).title, wave.count))
  match.to_come = match.to_come + wave.count
  for place = 1, wave.count do game.after(place * 0.6, "runner", match.wave) end
  if match.wave < #settings.waves then game.after(settings.pause + wave.count * 0.6, "wave") end
end

game.timer("wave", start_wave)
game.countdown("Next wave", "wave")
game.after(settings.pause, "wave")

game.command("hurry", {
  title = "Next wave",
  description = "Calls the next wave now, for a gold piece for each second that it is early.",
  types = "mason",
}, function(command)
  local early = game.time_left("wave")
  if not early then return "That was the last wave." end
  game.grant(command.player, { gold = math.floor(early) })
  game.cancel("wave")
  start_wave()
end)

game.command("sell", {
  description = "Takes it down, for three quarters of its price.",
  types = { "stone", "arrow_tower", "cannon_tower" },
}, function(command)
  for _, unit in ipairs(command.units) do
    -- It is removed later in the tick, and two commands may come before that.
    if not tower[unit].sold then
      tower[unit].sold = true
      game.grant(unit.owner, { gold = game.type(unit.type).price.gold * 3 // 4 })
      unit:remove()
    end
  end
end)

game.on_purchase(function(purchase)
  if purchase.order ~= "build" then return end
  if not game.can_reach("colossus", gate, exit, purchase.type, purchase.at)
      or not game.can_reach("runner", game.units { owner = horde }, exit, purchase.type, purchase.at) then
    return "That would shut the way."
  end
end)

game.on_enter("exit", function(unit)
  if unit.owner ~= horde then return end
  unit:remove()
  match.lives = math.max(match.lives - (unit.type == "colossus" and 10 or 1), 0)
  if match.lives > 0 then return end
  for _, player in ipairs(game.players) do game.defeat(player) end
  game.finish()
end)

game.on_death(function(death)
  local player = death.killer_owner
  if death.owner ~= horde or not player then return end
  local bounty = runner[death.unit].bounty
  game.grant(player, { gold = bounty })
  score[player].kills = score[player].kills + 1
  score[player].earned = score[player].earned + bounty
end)

game.every(1, function()
  if match.wave == #settings.waves and match.to_come == 0 and #game.units { owner = horde } == 0 then
    game.finish(game.players)
  end
end)
