// Reads the keys that give a body, or a part of a compound, its shape.
#pragma once

#include "bind/options.h"
#include "collide/shape.h"
#include "world/body.h"

/// By ShapeKind. They fill a BodyDef.
extern const Option shape_options[SHAPE_KINDS][5];

/// Gives the shape the radius that is among the flight keys.
void take_radius(lua_State *L, const char *what, BodyDef *def);

/// Builds and finishes the shape, from the options at `options`. `extra` is what world/bodies.lua has read from the
/// file that they name. What needs it is then centred on its centre of mass. After an error the shape holds nothing.
void read_shape(lua_State *L, const char *what, int options, int extra, BodyDef *def);

/// Gives a terrain a new mesh, from the heights at `list`. Unless it is `sized`, its cells are 1 m.
void read_heights(lua_State *L, int list, Shape *shape, bool sized);

/// Pushes the options' list of vectors as a userdata, and returns that.
Vec3 *read_points(lua_State *L, const char *what, int options, int fewest, int most, int *count);

/// These two are parts of read_shape. The second leaves the parts' names on the stack.
void read_mesh(lua_State *L, int options, int bytes, BodyDef *def);
void read_compound(lua_State *L, int options, BodyDef *def);
