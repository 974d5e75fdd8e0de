#include "flight/batch.h"

void batch_begin(Batch *batch, double tolerance, bool wants_rise)
{
    batch->count = 0;
    batch->spatial = batch->curved = false;
    batch->tolerance = tolerance;
    batch->wants_rise = wants_rise;
}

static void store(double field[3][BATCH_SIZE], int index, Vec3 value)
{
    field[0][index] = value.x;
    field[1][index] = value.y;
    field[2][index] = value.z;
}

void batch_add(Batch *batch, const ForceModel *forces, Vec3 vel, double floor, double duration)
{
    int index = batch->count++;
    store(batch->accel, index, forces->accel);
    store(batch->wind, index, forces->wind);
    store(batch->magnus, index, forces->magnus);
    store(batch->vel, index, vel);
    batch->drag[index] = forces->drag;
    batch->damping[index] = forces->damping;
    for (int i = 0; forces->curved && !batch->curved && i < index; i++) batch->curves[i] = (Curves){0};
    batch->curved |= forces->curved;
    if (batch->curved) batch->curves[index] = forces->curves;
    batch->floor[index] = floor;
    batch->duration[index] = duration;
    batch->spatial |= !vzero(forces->magnus) || forces->accel.x != 0 || forces->accel.z != 0 || forces->accel.y >= 0 ||
                      forces->wind.y != 0;
}

void batch_fly(Batch *batch, Width width)
{
    int count = batch->count;
    if (width == WIDTH_AVX512 && count <= 4) width = WIDTH_AVX2;
    while (batch->count % (2 << width)) batch_add(batch, &(ForceModel){.accel.y = -1}, VEC_UP, 0, 0);
#ifdef __x86_64__
    (width == WIDTH_AVX512 ? lanes_avx512 : width == WIDTH_AVX2 ? lanes_avx2 : lanes_portable)(batch);
#else
    lanes_portable(batch);
#endif
    batch->count = count;
}
