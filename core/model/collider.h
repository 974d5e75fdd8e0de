// What a body meets others with.
#pragma once

#include "collide/shape.h"

#define MOST_IGNORED 8

typedef struct Material {
    double bounce, friction; ///< Negative if not set.
    double rolling;          ///< The torque against rolling, over radius times normal force.
} Material;

/// Decides which pairs meet.
typedef struct Filter {
    bool sensor;               ///< It reports what enters it, and stops nothing.
    int tag;                   ///< 0 for none.
    int ignored[MOST_IGNORED]; ///< Tags that it passes through, then zeros.
} Filter;

/// The shape is centred on its body, in the body's axes.
typedef struct Collider {
    Shape shape;
    Material material;
    Filter filter;
} Collider;
