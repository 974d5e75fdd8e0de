# Aims a rigid body so that it really arrives, by following Godot's own steps. For Godot 3 and 4, in 2D and 3D.
# Made by `lob code godot`. MIT licence.
#
#   const Aim = preload("res://aim.gd")
#   var shot = Aim.solve(global_transform.origin, target, {"speed": 20.0})
#   if shot.found: linear_velocity = shot.velocity
#   else: print(shot.reason)
#
# Places are all Vector3, or all Vector2 in pixels with y down. The options have one of:
#   speed         at launch; with "arc": "high" the latest arrival, and else the soonest
#   angle         degrees above the horizontal
#   time          seconds to the target
#   above         top out this far above the target, or level with the start if that is higher
#   ground_speed  the horizontal speed at launch
# They may have target_velocity, and gravity (a number or a vector), damping and dt, which are otherwise the project's.
# Give the gravity and damping that the body really feels, with its gravity_scale and its own linear_damp.
# In Godot 3's 3D a body that has just been added has an odd first step: for any other body, give "fresh": false.

const LONGEST = 120.0  # seconds of flight
const PICKS = {"speed": 1e-6, "angle": -90.0, "time": 1e-6, "above": 0.0, "ground_speed": 0.0}  # the least of each
const OTHERS = ["arc", "target_velocity", "gravity", "damping", "dt", "fresh"]


# Gives {found, velocity, time}, or {found, reason}.
static func solve(from, to, options: Dictionary) -> Dictionary:
	var rule = _rule(from, options)
	var aim = {"offset": to - from, "rule": rule, "drift": options.get("target_velocity", from * 0.0)}
	var problem = _read_pick(aim, options)
	if problem == "":
		problem = _settle_climb(aim)
	if problem != "":
		return _refusal(problem)

	var shot = _refusal("out of reach")
	var step = _first_step(rule)
	var before = _is_over(aim, step, 1e-7)
	while step.start < LONGEST:
		var now = _is_over(aim, step, rule.dt)
		var candidate = _shot_in(aim, step, now) if now != before else null
		if candidate != null:
			shot = candidate
			if aim.pick != "speed" or options.get("arc", "low") != "high":
				break
		before = now
		_advance(step, rule)
	return shot


# The aim line for a launch: a point for each step, and one at `time`.
static func points(from, velocity, time: float, options: Dictionary = {}) -> Array:
	var rule = _rule(from, options)
	var line = [from]
	var step = _first_step(rule)
	while rule.dt > 0.0 and step.start < min(time, LONGEST) - 1e-9:
		var into = min(rule.dt, time - step.start)
		var reach = step.reach + step.reach_rate * into
		line.append(from + velocity * reach + rule.gravity * (step.sag + step.sag_rate * into))
		_advance(step, rule)
	return line


# The face of a turned box that was struck, as Vector3.UP, Vector2.LEFT and so on in the box's own axes. The normal
# points out of the box, as a ray's or a KinematicCollision's does. `box` is its global_transform.
static func face(normal, box):
	var flat = typeof(normal) == TYPE_VECTOR2
	var axes = [box.x, box.y] if flat else [box.basis.x, box.basis.y, box.basis.z]
	var best = 0
	for i in range(axes.size()):
		if abs(normal.dot(axes[i].normalized())) > abs(normal.dot(axes[best].normalized())):
			best = i
	var side = Vector2() if flat else Vector3()
	side[best] = 1.0 if normal.dot(axes[best]) >= 0.0 else -1.0
	return side


static func _refusal(reason: String) -> Dictionary:
	return {"found": false, "reason": reason}


# Sets aim.pick and aim.value. Gives what is wrong, or "".
static func _read_pick(aim: Dictionary, options: Dictionary) -> String:
	var count = 0
	for key in options:
		if PICKS.has(key):
			count += 1
			aim["pick"] = key
			aim["value"] = float(options[key])
		elif not key in OTHERS:
			return "there is no option called %s" % key
	if count != 1:
		return "give one of speed, angle, time, above and ground_speed"
	if not (aim.value >= PICKS[aim.pick] and aim.value < INF):
		return "%s can't be %s" % [aim.pick, aim.value]
	if not options.get("arc", "low") in ["low", "high"]:
		return 'arc must be "low" or "high"'
	if not (aim.rule.dt > 0.0 and aim.rule.keep > 0.0):
		return "dt must be above 0, and damping must leave the body some speed"
	return ""


# A height to top out at becomes an upward speed. So does an upright shot: of all that arrive, it is the slowest.
static func _settle_climb(aim: Dictionary) -> String:
	var up = aim.rule.up
	var rise = aim.offset.dot(up)
	var upright = aim.pick in ["angle", "ground_speed"] and aim.offset == up * rise and aim.drift == up * aim.drift.dot(up)
	if upright and not aim.value in ([0.0] if aim.pick != "angle" else [90.0, -90.0] if rise < 0.0 else [90.0]):
		return "out of reach: the target is straight above or below"
	var tops_out = upright or aim.pick == "above"
	if tops_out and aim.rule.gravity.dot(up) >= 0.0 or aim.pick == "angle" and aim.rule.gravity.length() == 0.0:
		return "with no gravity, give a speed or a time"
	if aim.pick == "above" and rise == 0.0 and aim.value == 0.0:
		return "out of reach without rising"
	if tops_out:
		var height = max(rise + (0.0 if upright else aim.value), 0.0)
		aim["value"] = 0.0 if upright and height == 0.0 else _climb_for(height, aim.rule) * (1.0 + 1e-6)
		aim["pick"] = "above"
	return ""


# Each step, the velocity becomes keep * velocity + gravity * dt.
static func _rule(place, options: Dictionary) -> Dictionary:
	var flat = typeof(place) == TYPE_VECTOR2
	var path = "physics/2d/" if flat else "physics/3d/"
	var old = Engine.get_version_info().major < 4
	var dt = options.get("dt", 1.0 / Engine.get("iterations_per_second" if old else "physics_ticks_per_second"))
	var damping = options.get("damping", ProjectSettings.get_setting(path + "default_linear_damp"))
	var down = ProjectSettings.get_setting(path + "default_gravity_vector")
	var gravity = options.get("gravity", ProjectSettings.get_setting(path + "default_gravity"))
	var engine = "" if flat else str(ProjectSettings.get_setting("physics/3d/physics_engine"))
	var keep = max(1.0 - damping * dt, 0.0)
	var fresh = old and not flat and options.get("fresh", true)
	var jolt_limit = "physics/jolt_physics_3d/limits/max_linear_velocity"
	var jolt = engine.find("Jolt") >= 0 and ProjectSettings.has_setting(jolt_limit)
	return {
		"dt": dt,
		"keep": keep,
		"first_keep": 1.0 if fresh and engine == "GodotPhysics" else keep,
		"first_pull": 0.0 if fresh else dt,
		"gravity": gravity if typeof(gravity) == typeof(place) else down * gravity,
		"up": Vector2.UP if flat else Vector3.UP,
		"fastest": ProjectSettings.get_setting(jolt_limit) if jolt else INF,
	}


# After any time, a body has moved reach * its launch velocity + sag * gravity. Both are straight within a step.
static func _first_step(rule: Dictionary) -> Dictionary:
	return {"start": 0.0, "reach": 0.0, "sag": 0.0, "reach_rate": rule.first_keep, "sag_rate": rule.first_pull}


static func _advance(step: Dictionary, rule: Dictionary) -> void:
	step["start"] += rule.dt
	step["reach"] += step.reach_rate * rule.dt
	step["sag"] += step.sag_rate * rule.dt
	step["reach_rate"] *= rule.keep
	step["sag_rate"] = step.sag_rate * rule.keep + rule.dt


# The upward speed that tops out `height` above the start.
static func _climb_for(height: float, rule: Dictionary) -> float:
	var least = INF
	var step = _first_step(rule)
	while step.start < LONGEST:
		_advance(step, rule)
		var climb = (height - step.sag * rule.gravity.dot(rule.up)) / step.reach
		if climb > least:
			break
		least = climb
	return least


# The launch that arrives so many seconds into this step.
static func _launch(aim: Dictionary, step: Dictionary, into: float):
	var gap = aim.offset + aim.drift * (step.start + into) - aim.rule.gravity * (step.sag + step.sag_rate * into)
	return gap / (step.reach + step.reach_rate * into)


# True if that launch has at least the value asked for.
static func _is_over(aim: Dictionary, step: Dictionary, into: float) -> bool:
	var velocity = _launch(aim, step, into)
	var climb = velocity.dot(aim.rule.up)
	var ground = (velocity - aim.rule.up * climb).length()
	match aim.pick:
		"speed":
			return velocity.length() >= aim.value
		"angle":
			return atan2(climb, ground) * 180.0 / PI >= aim.value
		"time":
			return step.start + into >= aim.value
		"above":
			return climb >= aim.value
	return ground >= aim.value


# Null if it was to top out, and would arrive still rising.
static func _shot_in(aim: Dictionary, step: Dictionary, ends_over: bool):
	var low = 0.0
	var high = aim.rule.dt
	for _round in range(30):
		var middle = (low + high) / 2.0
		if _is_over(aim, step, middle) == ends_over:
			high = middle
		else:
			low = middle
	var velocity = _launch(aim, step, high)
	var arriving = velocity * step.reach_rate + aim.rule.gravity * step.sag_rate
	if aim.pick == "above" and (arriving + aim.rule.gravity * aim.rule.dt).dot(aim.rule.up) > 0.0:
		return null
	if is_nan(velocity.length()) or is_inf(velocity.length()):
		return _refusal("out of reach")
	if max(velocity.length(), arriving.length()) > aim.rule.fastest:
		return _refusal("out of reach: Jolt's max_linear_velocity is %s" % aim.rule.fastest)
	return {"found": true, "velocity": velocity, "time": step.start + high}
