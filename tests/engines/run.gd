# The runner of aim_files.lua for Godot 3. It flies every shot at once. In 2D a metre is 10 pixels.
extends SceneTree

const Aim = preload("res://aim.gd")

var flat = ProjectSettings.get_setting("application/config/name") == "flat"
var flights = []
var fresh = OS.get_environment("FRESH") == "true"
var wait = 0 if fresh else 3  # steps before the launch
var lag = 1 if PhysicsServer.get_class() == "BulletPhysicsServer" and not flat else 0  # it reports a step late
var steps = -1 - wait


func vector(n, at):
	return Vector2(n[at], -n[at + 1]) * 10 if flat else Vector3(n[at], n[at + 1], n[at + 2])


func text(v, scale = 10.0):
	return " %.7f %.7f 0" % [v.x / scale, -v.y / scale] if flat else " %.7f %.7f %.7f" % [v.x, v.y, v.z]


func launch(from, velocity):
	var body = RigidBody2D.new() if flat else RigidBody.new()
	var outline = CollisionShape2D.new() if flat else CollisionShape.new()
	outline.shape = CircleShape2D.new() if flat else SphereShape.new()
	body.add_child(outline)
	body.collision_mask = 0
	body.collision_layer = 0
	body.can_sleep = false
	body.transform.origin = from
	body.linear_velocity = velocity
	root.add_child(body)
	return body


func _initialize():
	var file = File.new()
	file.open("res://shots.txt", File.READ)
	for line in file.get_as_text().split("\n", false):
		var pick = line.split(" ")[0]
		var n = line.split_floats(" ")
		var options = {pick: n[1] * (10 if flat and not pick in ["angle", "time"] else 1), "target_velocity": vector(n, 12)}
		options["arc"] = "high" if n[2] == 1 else "low"
		options["fresh"] = fresh
		var box = Transform2D(-n[21], Vector2()) if flat else Transform(Basis(vector(n, 18).normalized(), n[21]), Vector3())
		var flight = Aim.solve(vector(n, 6), vector(n, 9), options)
		flight["face"] = Aim.face(vector(n, 15), box)
		flight["last"] = vector(n, 6)
		if flight.found:
			flight["end"] = Aim.points(flight.last, flight.velocity, flight.time, options).back()
			flight["body"] = launch(flight.last, flight.velocity)
		flights.append(flight)


func _iteration(_delta):
	steps += 1
	var flying = false
	for flight in flights:
		if flight.has("body") and steps == 0 and not fresh:
			flight.body.transform.origin = flight.last
			flight.body.linear_velocity = flight.velocity
		if flight.has("body") and steps > lag:
			var here = flight.body.transform.origin
			flight["last"] = flight.last.linear_interpolate(here, min(1.0, flight.time * 60 - steps + lag + 1))
			if steps - lag >= flight.time * 60:
				flight.body.queue_free()
				flight.erase("body")
		flying = flying or flight.has("body")
	if flying:
		return
	for flight in flights:
		var shot = "0 0 0 0 0 0 0 0 0 0 0"
		if flight.found:
			shot = "1" + text(flight.velocity) + " %.9f" % flight.time + text(flight.end) + text(flight.last)
		print("SHOT " + shot + text(flight.face, 1.0))
	flights = []
	quit()
