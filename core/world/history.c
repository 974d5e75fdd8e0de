#include "world/history.h"

#include <string.h>

#define FEW 16             // moving bodies: a world with no more has a log for each
#define MOST_LOGS 40       // with those of removed bodies
#define MOST_READINGS 4000 // in a log; then its older half is thinned
#define RUN_READINGS 400   // a long run takes this many each time that its length grows by a factor of e
#define SLICES 256         // between returns to the caller
#define SLIGHT_LOSS 1e-7   // of the liveliest energy, in a second
#define RIPPLE 5e-3        // of the liveliest energy: a stepped swing's may come and go by less

static Reading *last_of(const Log *log)
{
    return log->readings.count > 0 ? &log->readings.items[log->readings.count - 1] : NULL;
}

void history_free(History *history)
{
    array_free(&history->system.readings);
    for (int i = 0; i < history->logs.count; i++) array_free(&history->logs.items[i].readings);
    array_free(&history->logs);
    array_free(&history->scratch);
    *history = (History){0};
}

const Log *history_log(const History *history, unsigned generation)
{
    for (int i = 0; i < history->logs.count; i++)
        if (history->logs.items[i].generation == generation) return &history->logs.items[i];
    return NULL;
}

static bool is_live(const World *world, const Log *log)
{
    return body_exists(world, log->body, log->generation) && is_dynamic(&world->model, log->body);
}

/// Room is made by dropping the oldest log, and one of a removed body if there is any.
void history_follow(History *history, const World *world, int body)
{
    unsigned generation = world_body(world, body)->generation;
    if (history_log(history, generation)) return;
    if (history->logs.count == MOST_LOGS) {
        int old = 0;
        while (old < MOST_LOGS && is_live(world, &history->logs.items[old])) old++;
        Log *dropped = &history->logs.items[old %= MOST_LOGS];
        array_free(&dropped->readings);
        memmove(dropped, dropped + 1, (size_t)(--history->logs.count - old) * sizeof *dropped);
    }
    if (!array_push(&history->logs, ((Log){body, generation}))) history->lapsed = true;
}

static bool has_few(const World *world)
{
    return world->broad.layers[LAYER_MOVING].bodies.count <= FEW;
}

static bool is_kept(History *history, const World *world)
{
    bool kept = history->interval > 0 && (history->always || has_few(world));
    history->lapsed |= !kept;
    return kept;
}

/// A reading that is close on the one before it gives way to the next, unless one of them is at a jump.
static void log_add(Log *log, const Reading *reading, double interval)
{
    Reading *all = log->readings.items;
    int count = log->readings.count;
    if (count == MOST_READINGS) {
        for (size_t i = 0; i < MOST_READINGS / 4; i++) all[i] = all[2 * i];
        memmove(all + count / 4, all + count / 2, (size_t)count / 2 * sizeof *all);
        count -= count / 4;
    }
    if (count > 1) {
        double gap = all[count - 1].time - all[count - 2].time, onward = reading->time - all[count - 1].time;
        count -= gap == 0 ? onward == 0 : onward > 0 && gap + onward < interval;
    }
    log->readings.count = count;
    if (!array_push(&log->readings, *reading)) log->readings.count = 0;
}

static int by_size(const void *a, const void *b)
{
    const NamedForce *first = a, *second = b;
    return (vlength(first->force) < vlength(second->force)) - (vlength(first->force) > vlength(second->force));
}

/// With no hooks to ask, the forces are taken to be as they last were.
static Status read_body(History *history, const Model *model, const Log *log, Reading *reading)
{
    *reading = last_of(log) ? *last_of(log) : (Reading){0};
    reading->time = model->clock.time;
    reading->bulk = body_bulk(model, log->body);
    reading->spin = body_state(model, log->body).spin.z;
    reading->exchange = body_exchange(model, log->body);
    if (reading->exchange.failed) return STATUS_CALLBACK_FAILED;
    if (!model->hooks.force) return STATUS_OK;
    NamedForces *forces = &history->scratch;
    Status status = body_forces(model, model, log->body, forces);
    if (forces->count > KEPT_FORCES) qsort(forces->items, (size_t)forces->count, sizeof *forces->items, by_size);
    reading->force_count = (int)lesser(forces->count, KEPT_FORCES);
    for (int i = 0; i < reading->force_count; i++) {
        reading->forces[i] = (KeptForce){forces->items[i].name, forces->items[i].other, forces->items[i].generation};
        put_floats(reading->forces[i].force, forces->items[i].force);
    }
    return status;
}

static Reading read_system(const World *world)
{
    Reading reading = {world->model.clock.time, world_bulk(world)};
    for (int cursor = 0, index; !reading.exchange.failed && (index = next_dynamic(world, &cursor)) != NONE;) {
        Exchange own = body_exchange(&world->model, index);
        reading.exchange.loss += own.loss;
        reading.exchange.powered |= own.powered;
        reading.exchange.failed = own.failed;
    }
    return reading;
}

static double gain_between(const Reading *last, const Reading *next)
{
    return energy_total(next->bulk.energy) - energy_total(last->bulk.energy);
}

static double summed_loss(const Reading *last, const Reading *next)
{
    return (last->exchange.loss + next->exchange.loss) / 2 * (next->time - last->time);
}

/// Sets the system's `lost` and `received`.
static void settle_system(const History *history, const World *world, const Reading *last, Reading *next)
{
    double gain = gain_between(last, next), seconds = next->time - last->time, loss = summed_loss(last, next);
    double lost = 0, received = 0;
    if (history->changed) {
        received = gain;
    } else if (seconds == 0 || last->exchange.powered || next->exchange.powered || history->struck_in != 0) {
        lost = seconds == 0 ? greater(history->struck_in - gain, 0) : loss;
        received = gain + lost;
    } else if (loss > SLIGHT_LOSS * history->liveliest * seconds || -gain > RIPPLE * history->liveliest ||
               !has_few(world)) {
        lost = -gain;
    }
    next->lost = last->lost + lost;
    next->received = last->received + received;
}

/// A body's claim to a share of the loss. In an impact that goes as the kinetic energy of its change of velocity, which
/// is Carnot's theorem.
static double claim_to_loss(const Reading *last, const Reading *next, bool sudden)
{
    return sudden ? next->bulk.mass * square(vdistance(last->bulk.vel, next->bulk.vel)) : summed_loss(last, next);
}

/// True if the log has yet to see time pass, so that what a script sets up is where its accounts begin.
static bool is_fresh(const Log *log, double now)
{
    return log->readings.count == 0 || log->readings.items[0].time == now;
}

static void settle_bodies(History *history, const World *world, Reading *readings, double lost, bool sudden)
{
    double claims = 0;
    for (int i = 0; i < history->logs.count; i++) {
        const Log *log = &history->logs.items[i];
        if (is_live(world, log) && last_of(log)) claims += claim_to_loss(last_of(log), &readings[i], sudden);
    }
    for (int i = 0; i < history->logs.count; i++) {
        Log *log = &history->logs.items[i];
        Reading *next = &readings[i];
        if (!is_live(world, log)) continue;
        if (history->changed && is_fresh(log, next->time)) log->readings.count = 0;
        const Reading *last = last_of(log);
        double gain = last ? gain_between(last, next) : 0, own = 0;
        if (last && has_few(world))
            own = claims > 0 ? lost * claim_to_loss(last, next, sudden) / claims : 0;
        else if (last && !history->changed)
            own = log->struck ? greater(-gain, 0) : summed_loss(last, next);
        next->lost += own;
        next->received += gain + own;
        log->struck = false;
        log_add(log, next, history->interval);
    }
}

static Status take_reading(History *history, const World *world)
{
    for (int cursor = 0, index; has_few(world) && (index = next_dynamic(world, &cursor)) != NONE;)
        history_follow(history, world, index);
    history->changed |= history->lapsed;
    Reading readings[MOST_LOGS] = {0}, next = read_system(world);
    if (next.exchange.failed) return STATUS_CALLBACK_FAILED;
    for (int i = 0; i < history->logs.count; i++) {
        const Log *log = &history->logs.items[i];
        Status status = is_live(world, log) ? read_body(history, &world->model, log, &readings[i]) : STATUS_OK;
        if (status != STATUS_OK) return status;
    }
    if (history->changed && is_fresh(&history->system, next.time)) history->system.readings.count = 0;
    const Reading *last = last_of(&history->system);
    history->liveliest = greater(history->liveliest, next.bulk.energy.kinetic + next.bulk.energy.elastic);
    if (last) settle_system(history, world, last, &next);
    double lost = last ? next.lost - last->lost : 0;
    settle_bodies(history, world, readings, lost, last && lost > 2 * summed_loss(last, &next));
    log_add(&history->system, &next, history->interval);
    history->changed = history->lapsed = false;
    history->struck_in = 0;
    return STATUS_OK;
}

static bool is_behind(const History *history, const World *world)
{
    const Reading *last = last_of(&history->system);
    return !last || history->lapsed || last->time != world->model.clock.time;
}

Status history_note(History *history, const World *world)
{
    return is_kept(history, world) && (history->changed || is_behind(history, world)) ? take_reading(history, world)
                                                                                      : STATUS_OK;
}

void history_expect_change(History *history, const World *world)
{
    if (history->changed || !is_kept(history, world)) return;
    if (last_of(&history->system) && (is_behind(history, world) || has_few(world))) take_reading(history, world);
    history->changed = true;
}

static void hear_hit(History *history, const World *world, const WorldEvent *hit)
{
    for (int end = 0; end < 2; end++) {
        if (is_dynamic(&world->model, hit->bodies[end])) continue;
        State state = body_state(&world->model, hit->bodies[end]);
        Vec3 vel = vadd(state.vel, vcross(state.spin, vsub(hit->point, state.pos)));
        history->struck_in += vdot(hit->impulse, vel) * (end ? -1 : 1);
        for (int i = 0; i < history->logs.count; i++)
            history->logs.items[i].struck |= history->logs.items[i].generation == hit->generations[!end];
    }
}

Status history_advance(History *history, World *world, Clock until, Stop *stop, WorldEvent *event)
{
    world->memory = has_few(world) ? history->memory : 0;
    if (!is_kept(history, world)) return world_advance(world, until, stop, event);
    Status status =
        history->changed || history->lapsed || !last_of(&history->system) ? take_reading(history, world) : STATUS_OK;
    if (until.time != history->run[1]) history->run[0] = world->model.clock.time, history->run[1] = until.time;
    for (int slice = 0; status == STATUS_OK && slice < SLICES; slice++) {
        double now = world->model.clock.time, last = last_of(&history->system) ? last_of(&history->system)->time : now;
        double due = after(now, last + greater(history->interval, (now - history->run[0]) / RUN_READINGS));
        bool ends = until.time <= due;
        status = world_advance_warily(world, ends ? until : (Clock){due, 0}, has_few(world) ? &history->warned : NULL,
                                      stop, event);
        if (status != STATUS_OK || *stop == STOP_PAUSED || (*stop == STOP_ARRIVED && ends)) return status;
        if (*stop != STOP_EVENT) {
            status = take_reading(history, world);
            continue;
        }
        if (event->kind == EVENT_HIT) hear_hit(history, world, event);
        bool is_last = world->events_read == world->model.events.count;
        return is_last && has_few(world) ? take_reading(history, world) : STATUS_OK;
    }
    *stop = STOP_PAUSED;
    return status;
}

static bool have_same_forces(const Reading *a, const Reading *b)
{
    bool same = a->force_count == b->force_count;
    for (int i = 0; same && i < a->force_count; i++)
        same = a->forces[i].name == b->forces[i].name && a->forces[i].generation == b->forces[i].generation;
    return same;
}

static double blend(double a, double b, double share)
{
    return a + (b - a) * share;
}

bool log_at(const Log *log, double time, Reading *reading)
{
    const Reading *all = log->readings.items;
    int low = 0, high = log->readings.count;
    if (high == 0 || !(time >= all[0].time && time <= all[high - 1].time)) return false;
    while (high - low > 1) *(all[(low + high) / 2].time <= time ? &low : &high) = (low + high) / 2;
    const Reading *a = &all[low], *b = &all[high < log->readings.count ? high : low];
    double share = a == b ? 0 : (time - a->time) / (b->time - a->time);
    const Energy *from = &a->bulk.energy, *to = &b->bulk.energy;
    *reading = *b; // a reading just after a change does not yet have its contacts' forces
    reading->time = time;
    reading->bulk = (Bulk){a->bulk.mass,
                           vlerp(a->bulk.pos, b->bulk.pos, share),
                           vlerp(a->bulk.vel, b->bulk.vel, share),
                           {blend(from->kinetic, to->kinetic, share), blend(from->potential, to->potential, share),
                            blend(from->elastic, to->elastic, share)}};
    reading->lost = blend(a->lost, b->lost, share);
    reading->received = blend(a->received, b->received, share);
    reading->spin = blend(a->spin, b->spin, share);
    for (int i = 0; have_same_forces(a, b) && i < a->force_count; i++)
        put_floats(reading->forces[i].force,
                   vlerp(from_floats(a->forces[i].force), from_floats(b->forces[i].force), share));
    return true;
}
