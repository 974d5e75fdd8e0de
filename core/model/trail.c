#include "model/trail.h"

#include <string.h>

#define POSE_SPACING 0.004 // s: a fast tumble is sampled no more finely than this
#define MANY_PIECES 4096   // beyond which nor are short steps

/// Makes one chord of the last two steps before `next`, if they are very short.
static bool thin(Path *path, const Piece *next)
{
    const PathEntry *last = path->entries.items + path->entries.count - 2;
    double span = next->start - last[0].start;
    if (span > POSE_SPACING || !last[0].stepped || !last[1].stepped || !next->stepped || next->start <= last[1].start)
        return true;
    Piece chord;
    path_piece(path, path->entries.count - 2, &chord);
    chord.c[1] = vdiv(vsub(next->c[0], chord.c[0]), span);
    chord.c[4] = vdiv(vsub(next->c[3], chord.c[3]), span);
    chord.c[2] = chord.c[5] = VEC_ZERO;
    return path_append(path, &chord);
}

bool trail_record(Trail *trail, const Motion *motion, double now, double seconds)
{
    path_forget(&trail->path, now - seconds);
    int old = trail->poses.count / 2;
    if (old >= 4 && trail->poses.items[old].time <= now - seconds) {
        trail->poses.count -= old;
        memmove(trail->poses.items, trail->poses.items + old, (size_t)trail->poses.count * sizeof(Pose));
    }
    bool is_long = isfinite(seconds) && trail->path.entries.count > MANY_PIECES;
    if ((is_long && !thin(&trail->path, &motion->piece)) || !path_append(&trail->path, &motion->piece)) return false;
    int count = trail->poses.count;
    bool crowded = count > 1 && motion->turn.start - trail->poses.items[count - 2].time < POSE_SPACING;
    if (crowded || (count > 0 && motion->turn.start == trail->poses.items[count - 1].time)) trail->poses.count--;
    Pose pose = {motion->turn.start, motion->turn.rot, motion->turn.rate,
                 motion->turn.kind == TURN_SLOWING ? motion->turn.damping : 0};
    return array_push(&trail->poses, pose);
}

bool trail_state(const Trail *trail, double time, State *state)
{
    if (trail->poses.count == 0 || time < trail->path.entries.items[0].start) return false;
    int low = 0, high = trail->poses.count;
    while (high - low > 1) *(trail->poses.items[(low + high) / 2].time <= time ? &low : &high) = (low + high) / 2;
    const Pose *pose = &trail->poses.items[low];
    state->pos = path_at(&trail->path, time, &state->vel);
    Turn turn;
    turn_slowing(&turn, pose->time, pose->rot, pose->rate, pose->damping);
    state->rot = turn_pose(&turn, time - pose->time, &state->spin);
    return true;
}

bool trail_copy(Trail *copy, const Trail *trail)
{
    copy->poses = trail->poses;
    return array_own(&copy->poses) && path_copy(&copy->path, &trail->path);
}

void trail_free(Trail *trail)
{
    path_free(&trail->path);
    array_free(&trail->poses);
}
