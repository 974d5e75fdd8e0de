#include "dynamics/outsiders.h"

/// An outsider moves as its path does, whatever its momentum is.
static State outsider_state(const Model *model, int body, double time)
{
    if (body == NONE) return (State){.rot = QUAT_IDENTITY};
    const Motion *motion = &model_body(model, body)->motion;
    State state = {piece_position(&motion->piece, time - motion->piece.start),
                   .vel = piece_slope(&motion->piece, time - motion->piece.start)};
    state.rot = turn_pose(&motion->turn, time - motion->turn.start, &state.spin);
    return state;
}

static int find_state(Island *island, int body)
{
    if (body != NONE && model_body(island->model, body)->slot) return model_body(island->model, body)->slot - 1;
    int count = island->states.count;
    for (int k = count - 1; k >= island->bodies.count && k >= count - RECENT_OUTSIDERS; k--)
        if (island->states.items[k].body == body) return k;
    if (!island_check(island, array_resize(&island->states, count + 1))) return 0;
    StepState *step = &island->states.items[count];
    step_state_begin(step, body, outsider_state(island->model, body, island->model->clock.time));
    step->rate = step->start.spin;
    step->moves = !vzero(step->start.vel) || !vzero(step->start.spin);
    step->swing = step->moves ? shape_swing_speed(&model_body(island->model, body)->collider.shape, step->start.rot,
                                                  step->start.spin)
                              : 0;
    step->supported = true;
    step->disturbed = false;
    island->has_movers |= step->moves;
    return count;
}

static void place_ends(Island *island)
{
    int kept = 0;
    for (int i = 0; i < island->outer.count; i++) {
        int k = island->outer.items[i], *ends = island->ties.items[k].ends;
        for (int end = 0; end < 2; end++)
            if (ends[end] < 0) ends[end] = find_state(island, unplaced_end(ends[end]));
        if (!island_is_inner(island, k)) island->outer.items[kept++] = k;
    }
    island->outer.count = kept;
}

/// The velocity that most of its outer ties share, if every outsider moves and none turns. Boyer and Moore's vote.
static Vec3 find_frame(const Island *island)
{
    Vec3 frame = VEC_ZERO;
    if (!island->has_movers) return frame;
    int lead = 0;
    FOR_EACH_OUTER_TIE (k, island) {
        const StepState *outsider = island_end(island, k, outer_end(island, k));
        if (!outsider->moves || !vzero(outsider->start.spin)) return VEC_ZERO;
        if (lead == 0) frame = outsider->start.vel;
        lead += vzero(vsub(outsider->start.vel, frame)) ? 1 : -1;
    }
    return frame;
}

static bool move_as_one(const Island *island)
{
    const StepState *first = island->states.items + island->bodies.count;
    for (const StepState *other = first + 1; other < island->states.items + island->states.count; other++) {
        bool turns = !vzero(first->start.spin) || !vzero(other->start.spin);
        if (other->body != first->body && (turns || !vzero(vsub(other->start.vel, first->start.vel)))) return false;
    }
    return true;
}

void outsiders_board(Island *island)
{
    island->has_movers = false;
    place_ends(island);
    island->frame = find_frame(island);
    island->may_be_crushed = island->has_movers && !move_as_one(island);
}

void island_set_end(Island *island, double end)
{
    island->end = end;
    for (StepState *step = island->states.items + island->bodies.count;
         step < island->states.items + island->states.count; step++)
        if (step->moves) step->end = outsider_state(island->model, step->body, end);
}
