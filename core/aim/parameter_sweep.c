#include "aim/parameter_sweep.h"

#include "flight/batch.h"
#include "math/rotation.h"
#include "platform/threads.h"

#include <stdatomic.h>

#define TOLERANCE 2e-10                  // m/s in each step, which keeps ranges within 1e-9 m
#define BLOCK (16 * (int64_t)BATCH_SIZE) // rows that a thread takes at a time
#define SLAB (64 * BLOCK)                // rows for each thread between chances to stop

/// What the threads share.
typedef struct Progress {
    const ParameterSweep *sweep;
    bool flight_varies; ///< Something other than the launch is varied.
    int64_t first;      ///< The present slab's first row.
    _Atomic Status status;
} Progress;

/// What one thread works with.
typedef struct Worker {
    Progress *progress;
    Throw current;
    Flight flight;
    Path path;
} Worker;

static bool asks_script(const FlightDef *def)
{
    return def->force || has_coefficient_function(def->projectile.curves);
}

static void set_up(Worker *worker, int64_t row)
{
    const ParameterSweep *sweep = worker->progress->sweep;
    for (const Varied *varied = sweep->varied; varied < sweep->varied + sweep->varied_count; varied++) {
        varied->column[row] = spread_value(&varied->spread, row);
        *(double *)((char *)&worker->current + varied->offset) = varied->sign * varied->column[row];
    }
    if (worker->progress->flight_varies) worker->flight = flight_make(&worker->current.def);
}

static void record(const Worker *worker, int64_t row, Vec3 last, Vec3 vel, double duration, double height)
{
    const double values[SWEEP_RESULTS] = {
        vground(vsub(last, worker->flight.from)), duration, height, last.x, last.z, vlength(vel), -vangle(vel)};
    for (int i = 0; i < SWEEP_RESULTS; i++) worker->progress->sweep->results[i][row] = values[i];
}

static void fly_alone(Worker *worker, int64_t row)
{
    set_up(worker, row);
    Path *path = &worker->path;
    Status status = fly_launch(&worker->flight, &worker->current.launch, path);
    Vec3 vel = vec(NAN, NAN, NAN), last = status == STATUS_OK ? path_at(path, path->end, &vel) : vel;
    if (status == STATUS_OK)
        record(worker, row, last, vel, path->end, path_at(path, path_apex_time(path), NULL).y);
    else
        record(worker, row, last, vel, NAN, NAN);
    if (status != STATUS_OK && status != STATUS_NO_ANSWER) worker->progress->status = status;
}

static void fly_together(Worker *worker, int64_t first, int count)
{
    const Flight *flight = &worker->flight;
    const Launch *launch = &worker->current.launch;
    Batch batch;
    batch_begin(&batch, TOLERANCE, true);
    Vec3 way = VEC_ZERO, origins[BATCH_SIZE];
    double angle = NAN, yaw = NAN;
    for (int i = 0; i < count; i++) {
        set_up(worker, first + i);
        if (launch->angle != angle || launch->yaw != yaw) way = direction(angle = launch->angle, yaw = launch->yaw);
        origins[i] = flight->from;
        bool lands = isnan(launch->duration);
        Vec3 vel = isnan(launch->speed) ? launch->vel : vscale(way, launch->speed);
        spin_for_launch(flight, vel, &worker->flight.forces);
        batch_add(&batch, &flight->forces, vel, lands ? launch->floor - flight->from.y : -INFINITY,
                  lands ? INFINITY : launch->duration);
    }
    batch_fly(&batch, widest());
    for (int i = 0; i < count && worker->progress->status == STATUS_OK; i++) {
        worker->flight.from = origins[i];
        if (isnan(batch.duration[i]))
            fly_alone(worker, first + i);
        else
            record(worker, first + i, vadd(origins[i], batch_vector(batch.pos, i)), batch_vector(batch.vel, i),
                   batch.duration[i], origins[i].y + batch.rise[i]);
    }
}

/// Blocks begin at multiples of BATCH_SIZE, so a row has the same company on any number of threads.
static void fly_rows(void *context, int64_t first, int64_t end)
{
    Progress *progress = context;
    Worker worker = {progress, progress->sweep->base};
    worker.flight = flight_make(&worker.current.def);
    first += progress->first;
    end += progress->first;
    bool alone = asks_script(&worker.current.def) || worker.current.def.engine != NO_ENGINE;
    for (int64_t row = first; row < end && progress->status == STATUS_OK; row += alone ? 1 : BATCH_SIZE) {
        if (alone)
            fly_alone(&worker, row);
        else
            fly_together(&worker, row, (int)(end - row < BATCH_SIZE ? end - row : BATCH_SIZE));
    }
    path_free(&worker.path);
}

double parameter_sweep_lay_out(ParameterSweep *sweep, double repeats)
{
    double rows = repeats;
    for (int i = sweep->varied_count - 1; i >= 0; i--) {
        Spread *spread = &sweep->varied[i].spread;
        spread->stride = (int64_t)lesser(rows, SWEEP_MOST_ROWS);
        if (spread->kind == SPREAD_SPAN) rows *= (double)spread->count;
    }
    if (rows <= SWEEP_MOST_ROWS) sweep->rows = (int64_t)rows;
    return rows;
}

Status parameter_sweep_run(const ParameterSweep *sweep, int threads, bool (*proceed)(void *context), void *context)
{
    Progress progress = {sweep};
    for (int i = 0; i < sweep->varied_count; i++)
        progress.flight_varies |= sweep->varied[i].offset < (ptrdiff_t)offsetof(Throw, launch);
    if (threads == 0) threads = core_count();
    if (asks_script(&sweep->base.def)) threads = 1;
    while (progress.first < sweep->rows && progress.status == STATUS_OK) {
        int64_t left = sweep->rows - progress.first, count = left < SLAB * threads ? left : SLAB * threads;
        run_in_parallel(count, BLOCK, threads, fly_rows, &progress);
        progress.first += count;
        if (progress.status == STATUS_OK && !proceed(context)) return STATUS_CALLBACK_FAILED;
    }
    return progress.status;
}
