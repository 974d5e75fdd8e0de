#include "dynamics/island.h"

#define RECENT_OUTSIDERS 8 // a heap leans on a floor and a few walls; others may be listed twice
#define THREAD_BLOCK 64    // bodies or ties

void island_add_body(Island *island, int body)
{
    if (!is_dynamic(island->model, body) || model_body(island->model, body)->slot) return;
    if (island_check(island, array_push(&island->bodies, body))) model_body(island->model, body)->slot = island->bodies.count;
}

Tie *island_add_link(Island *island, Link *link)
{
    link->gathered = island_check(island, array_push(&island->ties, (Tie){link_id(island->model, link)}));
    return link->gathered ? &island->ties.items[island->ties.count - 1] : NULL;
}

void island_gather(Island *island, int body)
{
    int next = island->bodies.count;
    island_add_body(island, body);
    for (; next < island->bodies.count; next++) {
        int index = island->bodies.items[next];
        FOR_EACH_LINK (link, island->model, index) {
            if (link->gathered || link->kind == LINK_OVERLAP) continue;
            island_add_link(island, link);
            island_add_body(island, link_other(link, index));
        }
    }
}

/// An outsider moves as its path does, whatever its momentum is.
static State outsider_state(const Model *model, int body, double time)
{
    if (body == NONE) return (State){.rot = QUAT_IDENTITY};
    const Motion *motion = &model_body(model, body)->motion;
    State state = {piece_position(&motion->piece, time - motion->piece.start), .vel = piece_slope(&motion->piece, time - motion->piece.start)};
    state.rot = turn_pose(&motion->turn, time - motion->turn.start, &state.spin);
    return state;
}

static int find_state(Island *island, int body)
{
    if (body != NONE && model_body(island->model, body)->slot) return model_body(island->model, body)->slot - 1;
    int count = island->states.count;
    for (int k = count - 1; k >= island->bodies.count && k >= count - RECENT_OUTSIDERS; k--)
        if (island->states.items[k].body == body) return k;
    State state = outsider_state(island->model, body, island->model->clock.time);
    StepState step = {state, state, state, .body = body, .moves = !vzero(state.vel) || !vzero(state.spin), .supported = true};
    island->has_movers |= step.moves;
    return island_check(island, array_push(&island->states, step)) ? count : 0;
}

bool island_board(Island *island)
{
    if (!island_check(island, array_resize(&island->states, island->bodies.count))) return false;
    double lightest = INFINITY, heaviest = 0;
    island->disturbed = island->calls_lua = island->has_movers = false;
    island->mass = island->speed = island->joints = 0;
    for (int k = 0; k < island->bodies.count; k++) {
        const Body *body = island_body(island, k);
        State state = motion_state(&body->motion, island->model->clock.time);
        island->states.items[k] = (StepState){state, state, state, .body = island->bodies.items[k]};
        island->disturbed |= body->disturbed;
        island->calls_lua |= body->traits.force_function || body->traits.thrust_function;
        island->mass += body->traits.projectile.mass;
        island->speed = greater(island->speed, top_speed(body, state.vel, state.spin));
        lightest = lesser(lightest, body->traits.projectile.mass);
        heaviest = greater(heaviest, body->traits.projectile.mass);
    }
    island->mass_ratio = heaviest / lightest;
    for (int k = 0; k < island->ties.count; k++) {
        const Link *link = island_link(island, k);
        island->joints += link->kind == LINK_JOINT;
        for (int end = 0; end < 2; end++) island->ties.items[k].ends[end] = find_state(island, link->bodies[end]);
    }
    return !island->failed;
}

void island_set_end(Island *island, double end)
{
    island->end = end;
    for (StepState *step = island->states.items + island->bodies.count; step < island->states.items + island->states.count; step++)
        if (step->moves) step->end = outsider_state(island->model, step->body, end);
}

void island_release(Island *island)
{
    for (int k = 0; k < island->bodies.count; k++) island_body(island, k)->slot = 0;
    for (int k = 0; k < island->ties.count; k++) island_link(island, k)->gathered = false;
    island->bodies.count = island->ties.count = 0;
}

void island_free(Island *island)
{
    array_free(&island->bodies);
    array_free(&island->ties);
    array_free(&island->states);
    solver_free(&island->solver);
}

void island_for_each(const Island *island, int count, RangeFunction work, void *context)
{
    if (island->threads > 1 && count > 2 * THREAD_BLOCK)
        run_in_parallel(count, THREAD_BLOCK + count / (4 * island->threads), island->threads, work, context);
    else
        work(context, 0, count);
}

void island_sides(const Island *island, int64_t k, Moment moment, Side sides[2])
{
    for (int end = 0; end < 2; end++) sides[end] = (Side){island_slot(island, k, end), *step_state_at(island_end(island, k, end), moment)};
}
