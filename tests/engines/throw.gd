# Throws a 2D ball in Godot and prints where it is after each step, in metres with y up.
# THROW holds: damping, steps, x, y, vx, vy. A metre is 10 pixels, so Godot's 98 px/s² is 9.8 m/s².
extends SceneTree

var ball = RigidBody2D.new()
var steps = 0

func _initialize():
	var given = OS.get_environment("THROW").split_floats(" ")
	var outline = CollisionShape2D.new()
	outline.shape = CircleShape2D.new()
	ball.add_child(outline)
	ball.linear_damp = given[0]
	steps = int(given[1])
	ball.position = Vector2(given[2], -given[3]) * 10
	ball.linear_velocity = Vector2(given[4], -given[5]) * 10
	root.add_child(ball)

func _iteration(_delta):
	print("%.7f %.7f" % [ball.position.x / 10, -ball.position.y / 10])
	steps -= 1
	if steps < 0:
		quit()
