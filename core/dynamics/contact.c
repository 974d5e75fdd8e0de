#include "dynamics/contact.h"

#include "collide/crossing.h"
#include "collide/cylinder.h"
#include "collide/mesh.h"
#include "collide/planar.h"
#include "collide/seam.h"
#include "dynamics/grazes.h"
#include "dynamics/inner_edges.h"

#include <string.h>

#define BUSY_SEAM 20     // slops: in a busy island, how far a body may sink and still cross a seam
#define LODGED_SPEED 0.3 // m/s
#define WAIVED_GAP 1e4   // inner radii
#define JUST_CLEAR 1.5   // slops: too wide to count as touching, and too narrow to end a contact
#define CLEARANCE 10     // slops
#define CROSSING_BAND 8  // slops: with less, what a deep pile leaves unsolved would move the stretch from end to end
#define MOST_LEADS 3
#define SAME_SIDE 0.9  // the cosine within which another part of one body carries on a contact
#define SAME_FACE 0.5  // and that within which a contact keeps its forces, as its normal turns
#define SKIM 0.02      // of its speed: a body that closes on the next part no faster has not left the surface
#define BRIEF_HOP 2e-3 // s

void meeting_place(Meeting *meeting, const Model *model, const int bodies[2], PartId part, const State *a,
                   const State *b)
{
    for (int end = 0; end < 2; end++) {
        shape_part(&model_body(model, bodies[end])->collider.shape, &model_body(model, bodies[!end])->collider.shape,
                   part, &meeting->parts[end]);
        solid_place(&meeting->solids[end], &meeting->parts[end], end ? b : a);
    }
}

void contact_begin(const Model *model, Link *link)
{
    const Body *a = model_body(model, link->bodies[0]), *b = model_body(model, link->bodies[1]);
    link->contact.slop = pair_slop(a, b);
    link->contact.is_whole = shapes_meet_whole(&a->collider.shape, &b->collider.shape);
    link->contact.stepped_until = -1;
    link->contact.touching = link->contact.stale = true;
}

Link *contact_create(Model *model, int a, int b, PartId part)
{
    Link *link = link_create(model, LINK_CONTACT, a, b, part);
    if (model_check(model, link)) contact_begin(model, link);
    return link;
}

void contact_try(const Model *model, Link *trial, const int bodies[2], PartId part, const State states[2])
{
    memset(&trial->contact, 0, offsetof(Contact, manifold.points));
    memcpy(trial->bodies, bodies, sizeof trial->bodies);
    trial->part = part;
    contact_begin(model, trial);
    trial->contact.touching = false;
    contact_update(model, trial, &states[0], &states[1]);
}

void contact_copy(Contact *copy, const Contact *trial)
{
    memcpy(copy, trial, offsetof(Contact, manifold.points));
    for (int i = 0; i < trial->manifold.count; i++) {
        copy->manifold.points[i] = trial->manifold.points[i];
        if (trial->manifold.points[i].has_lines)
            memcpy(copy->manifold.lines[i], trial->manifold.lines[i], sizeof *copy->manifold.lines);
        copy->points[i] = trial->points[i];
        if (trial->rolls) copy->torques[i] = trial->torques[i];
    }
}

bool contact_keep(Model *model, const Link *trial)
{
    Link *link = link_create(model, LINK_CONTACT, trial->bodies[0], trial->bodies[1], trial->part);
    if (model_check(model, link)) contact_copy(&link->contact, &trial->contact);
    return link;
}

static inline bool is_flat(const Model *model, const Meeting *meeting, int end)
{
    return model->settings.planar && meeting->solids[end].rot.z.x == 0 && meeting->solids[end].rot.z.y == 0;
}

static void describe_pair(const Model *model, Link *link, const Meeting *meeting)
{
    const Body *a = model_body(model, link->bodies[0]), *b = model_body(model, link->bodies[1]);
    Contact *contact = &link->contact;
    Material material = pair_material(a, b, link->part);
    contact->bounce = material.bounce;
    contact->friction = material.friction;
    contact->rolling = material.rolling;
    contact->kick = pair_kick(a, b);
    if (is_loose(a) || is_loose(b)) contact->guided = contact->is_strung = false;
    contact->is_belt = is_belt(a) || is_belt(b);
    contact->has_seams = may_have_inner_edges(a, b) || may_have_inner_edges(b, a);
    contact->may_graze = may_graze(a, b) || may_graze(b, a);
    contact->is_one_way = is_one_way(a) || is_one_way(b);
    contact->smaller = meeting->parts[1].bounding_radius < meeting->parts[0].bounding_radius;
    contact->size = pair_size(a, b);
    if (contact->rolling > 0 && !contact->rolls) memset(contact->torques, 0, sizeof contact->torques);
    contact->rolls = contact->rolling > 0;
    Form first = meeting->parts[0].form, second = meeting->parts[1].form;
    contact->reach = part_lever(&meeting->parts[contact->smaller], is_flat(model, meeting, contact->smaller));
    contact->has_rim = meeting->parts[contact->smaller].form == FORM_CYLINDER;
    contact->is_round[0] = first == FORM_POINT;
    contact->is_round[1] = second == FORM_POINT;
    contact->is_point = (first == FORM_POINT || second == FORM_POINT) && first != FORM_RING && second != FORM_RING;
}

static inline void describe_points(Contact *contact, const Meeting *meeting)
{
    UNROLLED (int end = 0; end < 2; end++)
        contact->radii[end] = rolling_radius(&meeting->solids[end], contact->manifold.points[0].normal);
    contact->lead = VEC_ZERO;
    contact->carried = 0;
    contact->brushes = contact->waived = false;
}

void contact_describe(const Model *model, Link *link, const Meeting *meeting)
{
    describe_pair(model, link, meeting);
    describe_points(&link->contact, meeting);
}

/// Gives a point's forces to the nearest of the present ones.
static void hand_on(Contact *contact, const ContactPoint *old, const Vec3 *torque, const Vec3 *places)
{
    int heir = 0;
    for (int i = 1; i < contact->manifold.count; i++)
        if (vdistance(places[i], from_floats(old->place)) < vdistance(places[heir], from_floats(old->place))) heir = i;
    contact->points[heir].load += old->load;
    contact->points[heir].friction = vadd(contact->points[heir].friction, old->friction);
    if (contact->rolls) contact->torques[heir] = vadd(contact->torques[heir], *torque);
}

/// Each new point takes over from the nearest old one, if any is within `range`. If the load `lasts`, the forces of
/// those that are left over are kept too.
static void take_over_points(Contact *contact, int old_count, const Vec3 *places, double range, bool lasts)
{
    ContactPoint old[MANIFOLD_POINTS];
    Vec3 torques[MANIFOLD_POINTS];
    unsigned taken = 0;
    for (int k = 0; k < old_count; k++) old[k] = contact->points[k];
    if (contact->rolls) memcpy(torques, contact->torques, (size_t)old_count * sizeof *torques);
    for (int i = 0; i < contact->manifold.count; i++) {
        int match = NONE;
        double nearest = square(range);
        for (int k = 0; k < old_count; k++) {
            Vec3 moved = vsub(places[i], from_floats(old[k].place));
            double squared = vdot(moved, moved) + (taken >> k & 1) * square(range);
            match += (k - match) * (squared < nearest); // a branch would be a guess
            nearest = lesser(squared, nearest);
        }
        contact->points[i] = match == NONE ? (ContactPoint){0} : old[match];
        if (contact->rolls) contact->torques[i] = match == NONE ? VEC_ZERO : torques[match];
        if (match != NONE) taken |= 1U << match;
    }
    for (int k = 0; lasts && k < old_count; k++)
        if (!(taken >> k & 1)) hand_on(contact, &old[k], &torques[k], places);
}

/// The points on a rim roam, and those of a heap that is settling can jump. But a blow is over once its point has gone.
static bool load_lasts(const Meeting *meeting)
{
    return meeting->parts[0].form == FORM_CYLINDER || meeting->parts[1].form == FORM_CYLINDER ||
           vdistance(meeting->solids[0].vel, meeting->solids[1].vel) < LODGED_SPEED;
}

static void match_points(Contact *contact, int old_count, const Meeting *meeting, double range)
{
    Vec3 places[MANIFOLD_POINTS], centre = meeting->solids[contact->smaller].pos;
    bool unmoved = old_count == contact->manifold.count;
    for (int i = 0; i < contact->manifold.count; i++) {
        places[i] = vsub(contact->manifold.points[i].point, centre);
        unmoved = unmoved && vmost(vabs(vsub(places[i], from_floats(contact->points[i].place)))) < range / 8;
    }
    if (!unmoved) take_over_points(contact, old_count, places, range, load_lasts(meeting));
    for (int i = 0; i < contact->manifold.count; i++) put_floats(contact->points[i].place, places[i]);
}

/// Where a one-way body lets the other through, the gap is made wider than any step can close, so the contact ends.
static void waive(Contact *contact, const Body *a, const Body *b, const Meeting *meeting, double seam)
{
    Manifold *manifold = &contact->manifold;
    double depth = contact->touching ? 0 : -manifold->distance / contact->size;
    contact->waived = lets_through(a, b, meeting->solids, manifold->points[0].normal, depth) &&
                      !is_level_with_ledge(a, b, meeting->solids, seam);
    if (!contact->waived) return;
    manifold->count = 1;
    manifold->distance = manifold->points[0].distance = WAIVED_GAP * contact->size;
    manifold->lasts = INFINITY;
}

static void measure_approach(const Model *model, Contact *contact, const Solid solids[2])
{
    const Manifold *manifold = &contact->manifold;
    Vec3 origin = solids[contact->smaller].pos, spin = vsub(solids[0].spin, solids[1].spin),
         vel = vsub(solid_velocity(&solids[0], origin), solid_velocity(&solids[1], origin));
    double approach = -INFINITY, clearance = INFINITY, ahead = look_ahead_time(model, contact->size),
           nearest = manifold->distance + contact->slop;
    for (const ManifoldPoint *gap = manifold->points; gap < manifold->points + manifold->count; gap++) {
        double closing = vdot(gap->normal, vadd(vel, vcross(spin, vsub(gap->point, origin))));
        approach = greater(approach, lesser(closing, copysign(INFINITY, nearest - gap->distance)));
        clearance = lesser(clearance, gap->distance - ahead * greater(closing, 0));
    }
    contact->approach = approach;
    contact->clearance = clearance - surprise_margin(model, contact->size);
}

/// A corner that is lodged in a notch meets the tips of two parts, and must not take them for a seam. It would slip
/// between them, be pushed out, and slip again without end.
static bool may_be_lodged(const Model *model, const Link *link, const Solid solids[2])
{
    return !link->contact.is_whole && is_dynamic(model, link->bodies[0]) && is_dynamic(model, link->bodies[1]) &&
           vdistance(solids[0].vel, solids[1].vel) < LODGED_SPEED;
}

/// It bears nothing until its bodies close on each other, or have used that up.
static void give_clearance(Contact *contact, double dt)
{
    Manifold *manifold = &contact->manifold;
    double more = clamp(JUST_CLEAR * contact->slop - manifold->distance, 0, CLEARANCE * contact->slop);
    manifold->distance += more;
    for (int i = 0; i < manifold->count; i++) manifold->points[i].distance += more;
    contact->brushes |= manifold->distance > contact->slop && contact->approach * dt < contact->slop;
}

/// Whatever their overlap, since nothing could lift the bodies out of it.
static void lift_guided_points(Contact *contact)
{
    Manifold *manifold = &contact->manifold;
    double nearest = INFINITY;
    for (int i = 0; i < manifold->count; i++) {
        if (contact->guided >> i & 1)
            manifold->points[i].distance = greater(manifold->points[i].distance, contact->size);
        else
            nearest = lesser(manifold->points[i].distance, nearest);
    }
    if (isinf(nearest)) {
        contact->brushes = true;
        nearest = manifold->points[0].distance = greater(manifold->distance, JUST_CLEAR * contact->slop);
    }
    manifold->distance = nearest;
}

static void find_points(const Model *model, Link *link, const Meeting *meeting, Follow how)
{
    Contact *contact = &link->contact;
    Manifold *manifold = &contact->manifold;
    const Solid *solids = meeting->solids;
    int old_count = manifold->count;
    bool busy = how != FOLLOW_QUIET;
    double seam = contact->slop * (busy && !may_be_lodged(model, link, solids) ? BUSY_SEAM : 1);
    Vec3 old_normal = old_count > 0 ? manifold->points[0].normal : VEC_ZERO;
    manifold->is_timed = !busy;
    manifold_sliding(&solids[0], &solids[1], seam, how == FOLLOW_LANDING ? INFINITY : LOOK_AHEAD * model->settings.dt,
                     manifold);
    bool is_needless = contact->has_seams &&
                       cross_inner_edge(model, link->bodies, link->part, solids,
                                        how == FOLLOW_BUSY ? look_ahead_time(model, contact->size) : 0, manifold);
    if (contact->has_seams && !busy) leave_landing_to_neighbours(model, link->bodies, link->part, solids, manifold);
    if (crosses_lengthwise(manifold)) spread_crossing(manifold, CROSSING_BAND * contact->slop);
    bool on_ridges = model->settings.planar && manifold_from_ridges(&solids[0], &solids[1], contact->slop, manifold);
    if (model->settings.planar) manifold_flatten(manifold, contact->slop);
    if (vdot(old_normal, manifold->points[0].normal) < SAME_FACE) old_count = 0;
    describe_points(contact, meeting);
    if (contact->is_one_way)
        waive(contact, model_body(model, link->bodies[0]), model_body(model, link->bodies[1]), meeting, seam);
    match_points(contact, old_count, meeting,
                 0.3 * part_girth(&meeting->parts[contact->smaller], is_flat(model, meeting, contact->smaller)));
    measure_approach(model, contact, solids);
    contact->brushes =
        !on_ridges && (busy || manifold->distance <= seam) &&
        closing_past_corners(&solids[0], &solids[1], seam, manifold, contact->approach) * model->settings.dt < seam;
    contact->brushes |= is_needless && how == FOLLOW_BUSY;
    contact->brushes |= contact->may_graze && only_grazes(model, link->bodies, solids, manifold);
    if (contact->is_snug || contact->is_strung) give_clearance(contact, model->settings.dt);
    if (contact->guided) lift_guided_points(contact);
    contact->stale = how == FOLLOW_LANDING;
}

void contact_update(const Model *model, Link *link, const State *a, const State *b)
{
    Meeting meeting;
    meeting_place(&meeting, model, link->bodies, link->part, a, b);
    describe_pair(model, link, &meeting);
    bool busy = model_body(model, link->bodies[0])->budget.busy || model_body(model, link->bodies[1])->budget.busy;
    find_points(model, link, &meeting, busy ? FOLLOW_BUSY : FOLLOW_QUIET);
}

void contact_follow(const Model *model, Link *link, const State *a, const State *b, Follow how)
{
    Meeting meeting;
    meeting_place(&meeting, model, link->bodies, link->part, a, b);
    find_points(model, link, &meeting, how);
}

void contact_lead(const Model *model, Link *link, const State *a, const State *b, double seconds)
{
    Contact *contact = &link->contact;
    Vec3 vel = vsub(a->vel, b->vel);
    double time = 0;
    for (int tries = 0; tries < MOST_LEADS; tries++) {
        Vec3 normal = contact->manifold.points[0].normal;
        double gap = contact->manifold.distance, closing = vdot(normal, vel);
        if (gap <= contact->slop || closing * (seconds - time) <= gap) return;
        if (vlength(vreject(vel, normal)) * gap <= SURPRISE * contact->size * closing) return;
        time += gap / closing;
        State ahead = *a;
        ahead.pos = vmadd(a->pos, vel, time);
        contact_follow(model, link, &ahead, b, FOLLOW_BUSY);
        contact->lead = vscale(vel, time);
    }
}

bool has_foothold(const Model *model, Vec3 down, int body)
{
    FOR_EACH_LINK (link, model, body) {
        const Contact *contact = &link->contact;
        if (link->kind != LINK_CONTACT || contact->manifold.count == 0 || contact->brushes) continue;
        if (is_underfoot(down, link, body)) return true;
    }
    return false;
}

/// True if the body bears on something else in the direction `way`.
static bool leans_toward(const Model *model, int body, int other, Vec3 way)
{
    if (!is_dynamic(model, body)) return false;
    FOR_EACH_LINK (link, model, body) {
        const Contact *contact = &link->contact;
        if (link->kind != LINK_CONTACT || !contact->touching || contact->manifold.count == 0) continue;
        double cosine = vdot(normal_from(link, body), way);
        if (link_other(link, body) != other
                ? cosine > SAME_WAY
                : cosine > SAME_SIDE && (contact->aged || model_body(model, body)->supported))
            return true;
    }
    return false;
}

/// On a floor of many parts, a body that skims it is not hit by the next part either: if it bears on the last, or comes
/// down from a hop too brief to count. Nor is one that hops so from tile to tile while it touches other bodies.
static bool is_seam(const Model *model, const int bodies[2], Vec3 normal, double speed)
{
    const Body *a = model_body(model, bodies[0]), *b = model_body(model, bodies[1]);
    bool glances = speed < SKIM * vdistance(body_state(model, bodies[0]).vel, body_state(model, bodies[1]).vel),
         skims = glances && !shapes_meet_whole(&a->collider.shape, &b->collider.shape),
         is_stepped = a->regime == REGIME_STEPPED || b->regime == REGIME_STEPPED;
    double fall =
        vdot(model->settings.medium.gravity, normal) * (is_dynamic(model, bodies[0]) - is_dynamic(model, bodies[1]));
    if ((skims || (glances && is_stepped)) && speed < lesser(fall * BRIEF_HOP, BOUNCE_SPEED)) return true;
    return (skims || speed < BOUNCE_SPEED) && (leans_toward(model, bodies[0], bodies[1], normal) ||
                                               leans_toward(model, bodies[1], bodies[0], vneg(normal)));
}

WorldEvent *contact_announce(Model *model, const int bodies[2], PartId part, const Manifold *manifold, double margin,
                             double speed)
{
    if (!is_watched(model, EVENT_HIT, bodies[0], bodies[1]) ||
        is_seam(model, bodies, manifold->points[0].normal, speed))
        return NULL;
    WorldEvent *event = model_notify(model, EVENT_HIT, bodies[0], bodies[1]);
    if (!event) return NULL;
    const ManifoldPoint *first = manifold->points;
    while (first->distance > manifold->distance + margin) first++;
    event->normal = first->normal;
    event->point = manifold_middle(manifold, margin);
    event->speed = greater(speed, 0);
    event->faces[0] = face_code(body_state(model, bodies[0]).rot, event->normal);
    event->faces[1] = face_code(body_state(model, bodies[1]).rot, vneg(event->normal));
    for (int end = 0; end < 2; end++) {
        const Shape *shape = &model_body(model, bodies[end])->collider.shape;
        const Member *member = shape_member(shape, &model_body(model, bodies[!end])->collider.shape, part);
        event->members[end] = member ? (int)(member - shape->mesh->members.items) + 1 : 0;
    }
    return event;
}

void contact_announce_landing(Model *model, Link *link)
{
    Contact *contact = &link->contact;
    contact->landed = contact->touching = false; // so that it does not count as what the body was leaning on
    WorldEvent *event =
        contact_announce(model, link->bodies, link->part, &contact->manifold, contact->slop, contact->landing_speed);
    contact->touching = true;
    if (!event) return;
    event->impulse = contact->impulse;
    for (int end = 0; end < 2; end++) event->vel[end] = contact->landing_vels[end];
}
