#include "model/model.h"

State compose_state(const State *parent, Vec3 place, Quat turn)
{
    Vec3 arm = rotate(parent->rot, place);
    return (State){vadd(parent->pos, arm), quat_mul(parent->rot, turn), vadd(parent->vel, vcross(parent->spin, arm)),
                   parent->spin};
}

State body_state(const Model *model, int index)
{
    const Body *body = model_body(model, index);
    if (body->parent == NONE) return motion_state(&body->motion, model->clock.time);
    Vec3 place = VEC_ZERO;
    Quat turn = QUAT_IDENTITY;
    for (; body->parent != NONE; body = model_body(model, body->parent)) {
        place = vadd(body->motion.piece.c[0], rotate(body->motion.turn.rot, place));
        turn = quat_mul(body->motion.turn.rot, turn);
    }
    State root = motion_state(&body->motion, model->clock.time);
    return compose_state(&root, place, turn);
}

Vec3 body_angular_momentum(const Model *model, int index)
{
    const Body *body = model_body(model, index);
    State state = body_state(model, index);
    return vscale(apply_inertia(&body->inertia, state.rot, state.spin), body->traits.projectile.mass);
}

bool body_rides_on(const Model *model, int index, int ancestor)
{
    while (index != NONE && index != ancestor) index = model_body(model, index)->parent;
    return index == ancestor;
}

bool body_path(const Model *model, int index, Path *path)
{
    const Body *body = model_body(model, index);
    double now = model->clock.time;
    if (!path_copy(path, &trail_of(body)->path)) return false;
    if (path->entries.count == 0 || body->regime == REGIME_HELD) {
        State state = body_state(model, index);
        Piece piece;
        piece_quadratic(&piece, now, state.pos, state.vel, VEC_ZERO);
        if (!path_append(path, &piece)) return false;
    }
    path->start = (Clock){greater(path->entries.items[0].start, now - body->traits.trail), 0};
    path->end = now;
    return true;
}

WorldEvent *model_notify(Model *model, WorldEventKind kind, int a, int b)
{
    if (!is_watched(model, kind, a, b)) return NULL;
    WorldEvent event = {.kind = kind, .time = model->clock.time, .bodies = {a, b}};
    for (int end = 0; end < 2; end++) {
        State state = body_state(model, event.bodies[end]);
        event.generations[end] = model_body(model, event.bodies[end])->generation;
        event.pos[end] = state.pos;
        event.vel[end] = state.vel;
    }
    return model_check(model, array_push(&model->events, event)) ? &model->events.items[model->events.count - 1] : NULL;
}
