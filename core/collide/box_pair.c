#include "collide/box_pair.h"

#include "collide/mesh.h"

const Solid *place_block(const Solid *solid, Part *part, Solid *box)
{
    const Member *block = solid->part->block;
    shape_part(&block->shape, &block->shape, 0, part);
    Mat3 own = quat_matrix(block->rot);
    box->part = part;
    box->pos = solid_to_world(solid, block->pos);
    box->rot = (Mat3){mat_apply(&solid->rot, own.x), mat_apply(&solid->rot, own.y), mat_apply(&solid->rot, own.z)};
    box->vel = solid_velocity(solid, box->pos);
    box->spin = solid->spin;
    return box;
}
