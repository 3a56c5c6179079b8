-- Two armies march down three lanes. Each player leads one hero, and wins by razing the other throne.

local settings = game.settings { wave_seconds = 25, wave = { "pikeman" }, hero_bounty = 150 }
local score = game.player_state { kills = 0, deaths = 0, last_hits = 0 }

local lanes = { "north", "middle", "south" }
-- Two of the neutral owners serve as the armies, so that they take no seats.
local army_of = { [0] = "victim", [1] = "extra" }
local player_of = { victim = 0, extra = 1 }
local towers_at_start = #game.units { owner = army_of[0], type = "tower" }

game.objective("Raze the enemy's throne. It cannot be hurt until one of their towers has fallen.")
game.figure("Kills", score, "kills")
game.scoreboard(score, { "kills", "deaths", "last_hits" })

---The points of a lane, from one player's end to the other's.
---@param lane string
---@param player Owner
---@return Point[]
local function route(lane, player)
  local path, points = game.path(lane), {}
  for place = 1, #path do points[place] = path[player == 0 and place or #path + 1 - place] end
  points[#points + 1] = game.player(1 - player).start
  return points
end

game.timer("wave", function()
  for player, army in pairs(army_of) do
    for _, lane in ipairs(lanes) do
      local points, squad = route(lane, player), {}
      for _, type in ipairs(settings.wave) do squad[#squad + 1] = game.spawn(type, army, points[1]) end
      for place = 2, #points do game.order(squad, "attack_move", { at = points[place], queue = true }) end
    end
  end
  game.after(settings.wave_seconds, "wave")
end)
game.countdown("Next wave", "wave")
game.after(5, "wave")

game.on_start(function()
  for player, army in pairs(army_of) do
    -- An army that shares a player's vision also wears their colour.
    game.ally(player, army, { "passive", "shared_vision" })
    game.ally(army, player, { "passive", "shared_vision" })
    game.spawn("champion", player, game.player(player).start)
  end
end)

game.timer("return", function(hero, player)
  hero:revive(game.player(player).start)
end)

game.on_death(function(death)
  local killer = army_of[death.killer_owner] and death.killer_owner
  if death.type == "throne" then
    game.finish(1 - player_of[death.owner])
  elseif death.type == "champion" then
    local deaths = score[death.owner].deaths + 1
    score[death.owner].deaths = deaths
    game.after(5 + 3 * deaths, "return", death.unit, death.owner)
    game.say(("Your hero returns in %d seconds."):format(5 + 3 * deaths), death.owner)
    if killer and killer ~= death.owner then
      score[killer].kills = score[killer].kills + 1
      game.grant(killer, { gold = settings.hero_bounty })
    end
  elseif killer and game.relation(killer, death.owner) == "enemy" then
    score[killer].last_hits = score[killer].last_hits + 1
    game.grant(killer, { gold = 20 + math.random(10) })
  end
end)

game.on_hit(function(hit)
  if hit.unit.type ~= "throne" then return end
  return #game.units { owner = hit.unit.owner, type = "tower" } < towers_at_start
end)

game.effect("execute", function(cast)
  for _, unit in ipairs(cast.units) do
    unit:damage(unit.hp * 3 < unit.max_hp and cast.amount * 3 or cast.amount, cast.caster)
  end
end)

game.command("recall", {
  description = "Takes your hero home.",
  types = "champion",
  price = { gold = 50 },
}, function(command)
  command.unit:teleport(game.player(command.player).start)
  game.order(command.unit, "stop")
end)

-- A hero mends quickly at home.
game.every(1, function()
  for player in pairs(army_of) do
    for _, hero in ipairs(game.units { owner = player, near = game.player(player).start, radius = 400 }) do
      hero:heal(hero.max_hp / 20)
    end
  end
end)
