#include "solver/dual.h"

#include <stdint.h>

// Multiplications that a factoring for the velocities usually takes.
#define PRIMAL_PER_BODY 1000
#define PRIMAL_PER_AXIS 50
#define SLIDING_WORTH 6 // of those: where friction slides they take many more guesses, and often never settle

#define LEAST_PIVOT 0.25 // of an unknown's give, which only rounding or friction can take a pivot below

void dual_free(Dual *dual)
{
    array_free(&dual->unknowns);
    array_free(&dual->ends);
    array_free(&dual->changes);
    array_free(&dual->matrix.lines);
    array_free(&dual->matrix.entries);
}

static inline void apply(DualStep *step, Axis *axis, double change)
{
    UNROLLED (int end = 0; end < 2; end++) add6(step->y[axis->slots[end]], axis->g[end], change);
    axis->applied += change;
}

static bool is_sliding(const Cones *rows, const Cone *cone)
{
    const Cone *friction = cone + 1;
    return cone->count == 1 && friction < rows->cones.items + rows->cones.count && friction->count == 2 &&
           !friction->held && friction->mass > 0;
}

/// The way that friction acts, or is about to, scaled by its coefficient.
static void find_drag(const Cone *friction, const Axis *axes, double drag[2])
{
    bool acts = axes[0].impulse != 0 || axes[1].impulse != 0;
    for (int i = 0; i < 2; i++) drag[i] = acts ? axes[i].impulse : -axes[i].speed;
    double size = sqrt(square(drag[0]) + square(drag[1]));
    for (int i = 0; i < 2; i++) drag[i] = size > 0 ? drag[i] / size * friction->coefficient : 0;
}

/// True for friction that slides, in a way that the last guess has told, and may turn from it.
static bool may_swerve(const DualStep *step, const Cone *cone)
{
    const Axis *axes = &step->rows->axes.items[cone->first];
    return step->drags && cone->count == 2 && cone->swerve > 0 && cone[-1].held && !axes[0].is_idle &&
           !axes[1].is_idle && square(axes[0].impulse) + square(axes[1].impulse) > 0;
}

/// Lists the held axes and those along which friction swerves, last first: the tips of limbs come before what holds
/// them. Returns the multiplications in a whole factoring.
static double list_unknowns(Dual *dual, const DualStep *step)
{
    Cones *rows = step->rows;
    int *firsts = dual->ends.items, *lasts = firsts + step->bodies, count = 0, factored = dual->factored;
    int64_t entries = 0, squares = 0;
    bool any_slides = false;
    for (int s = 0; s < step->bodies; s++) firsts[s] = INT32_MAX, lasts[s] = -1;
    for (int c = rows->cones.count - 1; c >= 0; c--) {
        Cone *cone = &rows->cones.items[c];
        bool swerves = !cone->held && may_swerve(step, cone);
        if (!cone->held && !swerves) continue;
        if (swerves) cone_face_impulse(rows, cone);
        double give = 1 / (step->stiffness * cone->heft) + (swerves ? cone->swerve : 0);
        Axis *axes = rows->axes.items + cone->first;
        for (Axis *axis = axes + swerves; axis < axes + cone->count; axis++) {
            if (axis->is_idle) continue;
            Unknown *unknown = &dual->unknowns.items[count];
            double drag[2] = {0};
            bool slides = step->drags && is_sliding(rows, cone);
            any_slides |= slides;
            if (slides) {
                find_drag(cone + 1, axis + 1, drag);
                for (int i = 0; i < 2; i++) axis[1 + i].impulse = drag[i] * axis->impulse;
            }
            if (count < factored &&
                (swerves || unknown->axis != axis || unknown->give != give || unknown->slides != slides ||
                 unknown->drag[0] != drag[0] || unknown->drag[1] != drag[1]))
                factored = count;
            unknown->axis = axis, unknown->slides = slides, unknown->drag[0] = drag[0], unknown->drag[1] = drag[1];
            unknown->give = give;
            int first = count;
            for (int end = 0; end < 2; end++) {
                int slot = cone->slots[end];
                unknown->earlier[end] = lasts[slot];
                if (!slot) continue;
                lasts[slot] = 2 * count + end;
                firsts[slot] = firsts[slot] < count ? firsts[slot] : count;
                first = firsts[slot] < first ? firsts[slot] : first;
            }
            dual->matrix.lines.items[count].first = first;
            dual->matrix.lines.items[count].origin = (int)(entries - first);
            entries += count - first;
            squares += (int64_t)(count - first) * (count - first);
            count++;
        }
    }
    dual->factored = factored < count ? factored : count;
    dual->unknowns.count = dual->matrix.lines.count = count;
    double products = (double)squares / 2 + 6.0 * (double)entries;
    double primal = (double)PRIMAL_PER_BODY * (step->bodies - 1) + (double)PRIMAL_PER_AXIS * count;
    bool cheaper = products <= (any_slides ? clamp(step->affordable, primal, SLIDING_WORTH * primal) : primal);
    return cheaper && array_resize(&dual->matrix.entries, (int)entries + 1) ? products : INFINITY;
}

static inline const double *push_of(const Unknown *unknown, int end)
{
    return unknown->slides ? unknown->push[end] : unknown->axis->g[end];
}

/// The entry in row i, column j is the speed that a unit of impulse j gives to axis i.
static bool factor_line(Dual *dual, int i)
{
    Unknown *unknown = &dual->unknowns.items[i];
    const Axis *axis = unknown->axis;
    const EnvelopeLine *line = &dual->matrix.lines.items[i];
    Mirrored *entries = dual->matrix.entries.items;
    double diagonal = unknown->give;
    for (int j = line->first; j < i; j++) entries[line->origin + j] = (Mirrored){0};
    for (int end = 0; end < 2; end++) {
        for (int k = 0; unknown->slides && k < 6; k++)
            unknown->push[end][k] =
                axis->g[end][k] + unknown->drag[0] * axis[1].g[end][k] + unknown->drag[1] * axis[2].g[end][k];
        diagonal += dot6(axis->g[end], push_of(unknown, end));
        for (int at = unknown->earlier[end]; at >= 0;) {
            const Unknown *other = &dual->unknowns.items[at >> 1];
            double left = dot6(axis->g[end], push_of(other, at & 1));
            double above =
                unknown->slides || other->slides ? dot6(other->axis->g[at & 1], push_of(unknown, end)) : left;
            entries[line->origin + (at >> 1)] += (Mirrored){left, above};
            at = other->earlier[at & 1];
        }
    }
    return envelope_factor_line(&dual->matrix, i, diagonal, LEAST_PIVOT * unknown->give);
}

static bool factor(Dual *dual, DualStep *step)
{
    double products = list_unknowns(dual, step);
    if (isinf(products)) return false;
    int count = dual->unknowns.count;
    if (dual->factored == count) return true;
    step->factorings++;
    step->products += products * (count - dual->factored) / count;
    while (dual->factored < count && factor_line(dual, dual->factored)) dual->factored++;
    if (dual->factored == count) return true;
    if (!step->drags) return false;
    step->drags = false; // friction that digs in harder the more it is pressed: Painlevé's paradox
    return factor(dual, step);
}

bool dual_step(Dual *dual, DualStep *step)
{
    Cones *rows = step->rows;
    int most = rows->axes.count + 1;
    if (!array_reserve(&dual->unknowns, most) || !array_reserve(&dual->matrix.lines, most) ||
        !array_reserve(&dual->changes, most) || !array_reserve(&dual->ends, 2 * step->bodies) || !factor(dual, step))
        return false;
    for (Axis *axis = rows->axes.items, *last = axis + rows->axes.count; axis < last; axis++) {
        if (axis->impulse == axis->applied) continue;
        apply(step, axis, axis->impulse - axis->applied);
        axis->applied = axis->impulse;
        step->fresh = false;
    }

    Unknown *unknowns = dual->unknowns.items;
    double *changes = dual->changes.items;
    for (int i = 0; i < dual->unknowns.count; i++)
        changes[i] = step->fresh ? -unknowns[i].axis->speed : -axis_speed(unknowns[i].axis, step->y);
    envelope_solve(&dual->matrix, changes);
    for (int i = 0; i < dual->unknowns.count; i++) {
        Axis *axis = unknowns[i].axis;
        apply(step, axis, changes[i]);
        axis->speed = -changes[i] * unknowns[i].give;
        for (int k = 1; unknowns[i].slides && k <= 2; k++) {
            apply(step, &axis[k], changes[i] * unknowns[i].drag[k - 1]);
            axis[k].impulse = axis[k].applied;
        }
    }
    FOR_EACH_CONE (cone, rows)
        for (Axis *axis = rows->axes.items + cone->first, *last = axis + cone->count; axis < last && !cone->held;
             axis++)
            axis->speed = axis_speed(axis, step->y);
    step->fresh = false;
    step->products += 2.0 * dual->matrix.entries.count + 24.0 * rows->axes.count;
    return true;
}
