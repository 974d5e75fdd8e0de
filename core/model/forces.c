#include "model/forces.h"

static bool pull_accel(void *context, double time, Vec3 pos, Vec3 vel, Vec3 *accel)
{
    const Pull *pull = context;
    const Hooks *hooks = &pull->model->hooks;
    const Traits *traits = &model_body(pull->model, pull->body)->traits;
    Vec3 force = VEC_ZERO, thrust = traits->thrust, rate;
    if (traits->force_function && !hooks->force(hooks->context, pull->body, time, pos, vel, &force)) return false;
    if (traits->thrust_function && !hooks->thrust(hooks->context, pull->body, time, &thrust)) return false;
    *accel = vdiv(vadd(force, rotate(turn_pose(pull->turn, time - pull->turn->start, &rate), thrust)),
                  traits->projectile.mass);
    if (pull->model->settings.planar) accel->z = 0;
    return true;
}

ForceModel body_force_model_with(const Pull *pull, Vec3 spin, Medium medium, Projectile projectile)
{
    const Model *model = pull->model;
    const Body *body = model_body(model, pull->body);
    const Traits *traits = &body->traits;
    medium.gravity = vscale(medium.gravity, traits->gravity_scale);
    if (projectile.area < 0) projectile.area = body->collider.shape.area;
    bool sampled =
        traits->force_function || traits->thrust_function || (!vzero(traits->thrust) && !vzero(pull->turn->rate));
    if (!sampled) projectile.force = vadd(projectile.force, rotate(pull->turn->rot, traits->thrust));

    ForceModel forces = force_model_make(&medium, &projectile, spin);
    if (model->settings.planar) forces.accel.z = forces.wind.z = 0;
    if (sampled) {
        forces.extra = pull_accel;
        forces.context = (void *)pull;
    }
    return forces;
}

ForceModel body_force_model(const Pull *pull, Vec3 spin)
{
    const Body *body = model_body(pull->model, pull->body);
    Projectile projectile = body->traits.projectile;
    if (body->applied.until > pull->model->clock.time) projectile.force = vadd(projectile.force, body->applied.force);
    return body_force_model_with(pull, spin, pull->model->settings.medium, projectile);
}

bool steady_accel(const Model *model, int index, Vec3 *accel)
{
    const Body *body = model_body(model, index);
    const Traits *traits = &body->traits;
    const Projectile *own = &traits->projectile;
    if (own->drag != 0 || own->damping != 0 || own->lift != 0 || traits->force_function || traits->thrust_function ||
        !vzero(traits->thrust) || !vzero(own->force) || body->applied.until > model->clock.time)
        return false;
    *accel = vmadd(own->accel, model->settings.medium.gravity, traits->gravity_scale);
    if (model->settings.planar) accel->z = 0;
    return true;
}
