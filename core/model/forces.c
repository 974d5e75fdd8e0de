#include "model/forces.h"

#define APPROACH 0.5 // of its distance from an attractor: the most that a body may go in one piece

// With the attractor inside it, a body is pulled as a uniform ball would be.
Vec3 attraction(const Model *model, const Body *body, Vec3 pos)
{
    Vec3 sum = VEC_ZERO;
    for (int i = 0; i < model->attractors.count; i++) {
        Vec3 toward = vsub(model->attractors.items[i].pos, pos);
        double distance = greater(vlength(toward), body->collider.shape.inner_radius);
        sum = vmadd(sum, toward, model->attractors.items[i].strength / (distance * distance * distance));
    }
    return sum;
}

double attraction_potential(const Model *model, const Body *body, Vec3 pos)
{
    double sum = 0, size = body->collider.shape.inner_radius;
    for (int i = 0; i < model->attractors.count; i++) {
        double distance = vdistance(model->attractors.items[i].pos, pos);
        sum -= model->attractors.items[i].strength *
               (distance >= size ? 1 / distance : (3 - square(distance / size)) / (2 * size));
    }
    return sum;
}

Vec3 buoyancy_of(const Medium *medium, const Projectile *projectile, const Shape *shape)
{
    return projectile->buoyancy ? buoyant_force(medium, shape_volume(shape)) : VEC_ZERO;
}

bool body_force_terms(const Model *model, int index, const State *state, ForceTerms *terms)
{
    const Body *body = model_body(model, index);
    const Projectile *own = &body->traits.projectile;
    const Medium *medium = &model->settings.medium;
    Pull pull = {model, index, &body->motion.turn};
    ForceModel forces = body_force_model(&pull, state->spin);
    Vec3 drag, lift, pushed = applied_to(body).until > model->clock.time ? applied_to(body).force : VEC_ZERO;
    bool known = force_model_air(&forces, model->clock.time, state->vel, &drag, &lift);
    *terms = (ForceTerms){vscale(medium->gravity, body->traits.gravity_scale * own->mass),
                          buoyancy_of(medium, own, &body->collider.shape), vscale(drag, own->mass),
                          vscale(lift, own->mass), vmadd(vadd(own->force, pushed), own->accel, own->mass)};
    return known;
}

static bool pull_coefficient(void *context, Coefficient which, double airspeed, double ratio, double *value)
{
    const Pull *pull = context;
    const Hooks *hooks = &pull->model->hooks;
    return hooks->coefficient && hooks->coefficient(hooks->context, pull->body, which, airspeed, ratio, value);
}

static double attraction_span(void *context, Vec3 pos, Vec3 vel)
{
    const Pull *pull = context;
    const Model *model = pull->model;
    double span = INFINITY, size = model_body(model, pull->body)->collider.shape.inner_radius;
    for (int i = 0; i < model->attractors.count; i++) {
        double distance = greater(vdistance(model->attractors.items[i].pos, pos), size);
        span = lesser(span, APPROACH * distance /
                                (vlength(vel) + sqrt(fabs(model->attractors.items[i].strength) / distance)));
    }
    return span;
}

static bool pull_accel(void *context, double time, Vec3 pos, Vec3 vel, Vec3 *accel)
{
    const Pull *pull = context;
    const Hooks *hooks = &pull->model->hooks;
    const Traits *traits = &model_body(pull->model, pull->body)->traits;
    Vec3 force = VEC_ZERO, thrust = traits->thrust, rate;
    if (traits->force_function && !hooks->force(hooks->context, pull->body, time, pos, vel, &force)) return false;
    if (traits->thrust_function && !hooks->thrust(hooks->context, pull->body, time, &thrust)) return false;
    Quat rot = turn_pose(pull->turn, time - pull->turn->start, &rate);
    *accel = vdiv(vadd(force, rotate(pull->aligned ? aligned_with(rot, vel) : rot, thrust)), traits->projectile.mass);
    if (pull->model->attractors.count > 0)
        *accel = vadd(*accel, attraction(pull->model, model_body(pull->model, pull->body), pos));
    if (pull->model->settings.planar) accel->z = 0;
    return true;
}

ForceModel body_force_model_with(const Pull *pull, Vec3 spin, double spin_damping, Medium medium, Projectile projectile)
{
    const Model *model = pull->model;
    const Body *body = model_body(model, pull->body);
    const Traits *traits = &body->traits;
    projectile.force = vadd(projectile.force, buoyancy_of(&medium, &projectile, &body->collider.shape));
    medium.gravity = vscale(medium.gravity, traits->gravity_scale);
    if (projectile.area < 0) projectile.area = body->collider.shape.area;
    bool steered = traits->force_function || traits->thrust_function ||
                   (!vzero(traits->thrust) && (pull->aligned || !vzero(pull->turn->rate)));
    bool sampled = steered || model->attractors.count > 0;
    if (!sampled) projectile.force = vadd(projectile.force, rotate(pull->turn->rot, traits->thrust));

    ForceModel forces = force_model_make(&medium, &projectile, spin, spin_damping);
    forces.since = model->clock.time;
    forces.coefficient = pull_coefficient;
    forces.context = (void *)pull;
    if (model->settings.planar) forces.accel.z = forces.wind.z = 0;
    if (sampled) {
        forces.extra = pull_accel;
        forces.longest = steered || has_coefficient_function(projectile.curves) ? NULL : attraction_span;
    }
    return forces;
}

ForceModel body_force_model(const Pull *pull, Vec3 spin)
{
    const Body *body = model_body(pull->model, pull->body);
    Projectile projectile = body->traits.projectile;
    if (applied_to(body).until > pull->model->clock.time)
        projectile.force = vadd(projectile.force, applied_to(body).force);
    return body_force_model_with(pull, spin, spin_damping_of(body), pull->model->settings.medium, projectile);
}

bool steady_accel(const Model *model, int index, Vec3 *accel)
{
    const Body *body = model_body(model, index);
    const Traits *traits = &body->traits;
    const Projectile *own = &traits->projectile;
    if (own->drag != 0 || own->damping != 0 || own->lift != 0 || own->buoyancy || spin_damping_of(body) > 0 ||
        asks_hooks(traits) || !vzero(traits->thrust) || !vzero(own->force) ||
        applied_to(body).until > model->clock.time || model->attractors.count > 0)
        return false;
    *accel = vmadd(own->accel, model->settings.medium.gravity, traits->gravity_scale);
    if (model->settings.planar) accel->z = 0;
    return true;
}
