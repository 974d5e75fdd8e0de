// Many throws at once, in the lanes of the processor's vectors. Only their ends are kept.
#pragma once

#include "flight/force_model.h"
#include "math/width.h"

#define BATCH_SIZE 32 // a multiple of every width

/// A field holds one number for each throw. Places are relative to where the throw began.
typedef struct Batch {
    int count;
    bool spatial;     ///< Some throw leaves the upright plane of its airspeed, or may rise twice.
    bool curved;      ///< Some throw is. Until one is, `curves` is not set.
    double tolerance; ///< m/s: what each step may leave out, for a throw of 30 m/s
    bool wants_rise;  ///< Without this, no throw may have a floor.
    double accel[3][BATCH_SIZE], wind[3][BATCH_SIZE], magnus[3][BATCH_SIZE], drag[BATCH_SIZE], damping[BATCH_SIZE];
    Curves curves[BATCH_SIZE];
    double floor[BATCH_SIZE];
    double vel[3][BATCH_SIZE];   ///< At launch, and afterwards at the end.
    double duration[BATCH_SIZE]; ///< s: the longest allowed, and afterwards the flight's; NaN if it was not flown
    double pos[3][BATCH_SIZE], rise[BATCH_SIZE];
} Batch;

void batch_begin(Batch *batch, double tolerance, bool wants_rise);

/// Ignores functions. The throw ends on coming down through `floor` or after `duration`; either may be infinite.
void batch_add(Batch *batch, const ForceModel *forces, Vec3 vel, double floor, double duration);

/// Throws that need care, such as one whose airspeed passes through zero, are left for fly_launch.
void batch_fly(Batch *batch, Width width);

static inline Vec3 batch_vector(const double field[3][BATCH_SIZE], int index)
{
    return vec(field[0][index], field[1][index], field[2][index]);
}

// The same code, from lanes.h, at each width.
void lanes_portable(Batch *batch);
void lanes_avx2(Batch *batch);
void lanes_avx512(Batch *batch);
