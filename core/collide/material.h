// What a surface is made of.
#pragma once

typedef struct Material {
    double bounce, friction; ///< Negative if not set.
    double rolling;          ///< The torque against rolling, over radius times normal force.
} Material;
