#include "world/energy.h"

#include "dynamics/joint.h"
#include "dynamics/surfaces.h"
#include "model/forces.h"

int next_dynamic(const World *world, int *cursor)
{
    const Layer *moving = &world->broad.layers[LAYER_MOVING];
    while (*cursor < moving->bodies.count) {
        int index = moving->bodies.items[(*cursor)++];
        const Body *body = world_body(world, index);
        if (body->alive && body->traits.kind == KIND_DYNAMIC && !body->traits.is_feeler) return index;
    }
    return NONE;
}

static double share_of(const Model *model, const Link *link, int index)
{
    return is_dynamic(model, link_other(link, index)) ? 0.5 : 1;
}

typedef struct Strain {
    double stretch, speed; ///< m, m/s
} Strain;

static Strain spring_strain(const Model *model, const Link *link)
{
    Strain strain = {0};
    if (link->kind != LINK_JOINT || !joint_types[link->joint.kind]->spring) return strain;
    Side sides[2];
    joint_sides(model, link, sides);
    Jacobian line = joint_types[link->joint.kind]->spring(&link->joint, sides, &strain.stretch);
    strain.speed = jacobian_speed(&line, 0, &sides[0].state) + jacobian_speed(&line, 1, &sides[1].state);
    return strain;
}

Bulk body_bulk(const Model *model, int index)
{
    const Body *body = model_body(model, index);
    State state = body_state(model, index);
    double mass = body->traits.projectile.mass,
           height = -body->traits.gravity_scale * vdot(model->settings.medium.gravity, state.pos);
    Energy energy = {kinetic_energy(body, &state), mass * (height + attraction_potential(model, body, state.pos))};
    energy.potential -=
        vdot(buoyancy_of(&model->settings.medium, &body->traits.projectile, &body->collider.shape), state.pos);
    if (body->joint_count > 0)
        FOR_EACH_LINK (link, model, index)
            if (link->kind == LINK_JOINT)
                energy.elastic += share_of(model, link, index) * link->joint.traits.stiffness *
                                  square(spring_strain(model, link).stretch) / 2;
    return (Bulk){mass, state.pos, state.vel, energy};
}

Bulk world_bulk(const World *world)
{
    Bulk all = {0};
    for (int cursor = 0, index; (index = next_dynamic(world, &cursor)) != NONE;) {
        Bulk one = body_bulk(&world->model, index);
        all.mass += one.mass;
        all.pos = vmadd(all.pos, one.pos, one.mass);
        all.vel = vmadd(all.vel, one.vel, one.mass);
        all.energy.kinetic += one.energy.kinetic;
        all.energy.potential += one.energy.potential;
        all.energy.elastic += one.energy.elastic;
    }
    if (all.mass > 0) all.pos = vdiv(all.pos, all.mass), all.vel = vdiv(all.vel, all.mass);
    return all;
}

/// In watts, to friction and to rolling resistance.
static double contact_loss(const Model *model, const Link *link)
{
    const Contact *contact = &link->contact;
    State a = body_state(model, link->bodies[0]), b = body_state(model, link->bodies[1]);
    const Body *first = model_body(model, link->bodies[0]), *second = model_body(model, link->bodies[1]);
    double loss = 0, radius = contact->radii[contact->smaller];
    for (int i = 0; i < contact->manifold.count; i++) {
        // Bodies move on while the points stay where the step left them, so the arms are found afresh for a ball.
        const ManifoldPoint *gap = &contact->manifold.points[i];
        Vec3 point = contact->radii[0] > 0   ? vmadd(a.pos, gap->normal, contact->radii[0])
                     : contact->radii[1] > 0 ? vmadd(b.pos, gap->normal, -contact->radii[1])
                                             : gap->point;
        Vec3 slip =
            vsub(vadd(b.vel, vcross(b.spin, vsub(point, b.pos))), vadd(a.vel, vcross(a.spin, vsub(point, a.pos))));
        if (contact->is_belt) slip = vadd(slip, belt_slip(first, a.rot, second, b.rot, gap->normal));
        loss += greater(-vdot(contact->points[i].friction, slip), 0);
        if (contact->rolls) loss += radius * fabs(vdot(contact->torques[i], vsub(b.spin, a.spin)));
    }
    return loss;
}

static bool is_powering(const Model *model, const Link *link, int index)
{
    int other = link_other(link, index);
    if (other != NONE && model_body(model, other)->traits.kind == KIND_KINEMATIC) {
        State state = body_state(model, other);
        if (!vzero(state.vel) || !vzero(state.spin)) return true;
    }
    if (link->kind == LINK_CONTACT) return link->contact.is_belt;
    return link->joint.traits.reel != 0 || (link->joint.traits.motor != 0 && link->joint.traits.torque > 0);
}

Exchange body_exchange(const Model *model, int index)
{
    const Body *body = model_body(model, index);
    const Traits *traits = &body->traits;
    if (body->parent != NONE) return (Exchange){.powered = true}; // what carries it feels no load
    State state = body_state(model, index);
    ForceTerms terms;
    if (!body_force_terms(model, index, &state, &terms) && model->hooks.coefficient) return (Exchange){.failed = true};
    Vec3 wind = model->settings.medium.wind;
    Exchange exchange = {2 * spin_damping_of(body) * traits->projectile.mass *
                                 spin_energy(&body->inertia, state.rot, state.spin) -
                             vdot(terms.drag, vsub(state.vel, wind)),
                         !vzero(terms.applied) || !vzero(traits->thrust) || traits->force_function ||
                             traits->thrust_function || (!vzero(wind) && !vzero(vadd(terms.drag, terms.lift))) ||
                             (applied_to(body).until > 0 && applied_to(body).until >= model->clock.time)};
    FOR_EACH_LINK (link, model, index) {
        if (link->kind == LINK_OVERLAP) continue;
        double loss = link->kind == LINK_CONTACT
                          ? contact_loss(model, link)
                          : link->joint.traits.damping * square(spring_strain(model, link).speed);
        exchange.loss += share_of(model, link, index) * loss;
        exchange.powered |= is_powering(model, link, index);
    }
    return exchange;
}
