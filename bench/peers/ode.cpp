#include "peer.hpp"

#include <ode/ode.h>

namespace
{

struct Ode : Engine {
    dWorldID world;
    dSpaceID space;
    dJointGroupID contacts;
    dSurfaceParameters surface{};
    std::vector<dGeomID> geoms;

    explicit Ode(const Scene &scene)
    {
        dInitODE();
        world = dWorldCreate();
        space = dSweepAndPruneSpaceCreate(nullptr, dSAP_AXES_XZY);
        contacts = dJointGroupCreate(0);
        dWorldSetGravity(world, 0, -scene.gravity, 0);
        dWorldSetContactSurfaceLayer(world, 0.001);
        surface.mode = dContactBounce | dContactApprox1;
        surface.mu = scene.bodies.back().friction;
        surface.bounce = scene.bodies.back().bounce;
        surface.bounce_vel = BOUNCE_THRESHOLD;
        if (scene.ground) dCreatePlane(space, 0, 1, 0, 0);
        for (const BodyDef &def : scene.bodies) add(def);
    }

    ~Ode() override
    {
        dJointGroupDestroy(contacts);
        dSpaceDestroy(space);
        dWorldDestroy(world);
        dCloseODE();
    }

    void add(const BodyDef &def)
    {
        const Triple &size = def.size;
        geoms.push_back(def.radius > 0 ? dCreateSphere(space, def.radius)
                                       : dCreateBox(space, size[0], size[1], size[2]));
        if (def.mass > 0) {
            dMass mass;
            if (def.radius > 0)
                dMassSetSphereTotal(&mass, def.mass, def.radius);
            else
                dMassSetBoxTotal(&mass, def.mass, size[0], size[1], size[2]);
            dBodyID body = dBodyCreate(world);
            dBodySetMass(body, &mass);
            dBodySetLinearVel(body, def.vel[0], def.vel[1], def.vel[2]);
            dGeomSetBody(geoms.back(), body);
        }
        dGeomSetPosition(geoms.back(), def.pos[0], def.pos[1], def.pos[2]);
    }

    static void meet(void *context, dGeomID a, dGeomID b)
    {
        auto *self = static_cast<Ode *>(context);
        if (!dGeomGetBody(a) && !dGeomGetBody(b)) return;
        dContact found[4];
        for (int i = dCollide(a, b, 4, &found[0].geom, sizeof(dContact)) - 1; i >= 0; i--) {
            found[i].surface = self->surface;
            dJointAttach(dJointCreateContact(self->world, self->contacts, &found[i]), dGeomGetBody(a), dGeomGetBody(b));
        }
    }

    void step() override
    {
        dSpaceCollide(space, this, meet);
        dWorldQuickStep(world, FRAME);
        dJointGroupEmpty(contacts);
    }

    void place(size_t body, const Triple &pos, const Triple &vel) override
    {
        dGeomSetPosition(geoms[body], pos[0], pos[1], pos[2]);
        dBodySetLinearVel(dGeomGetBody(geoms[body]), vel[0], vel[1], vel[2]);
    }

    void read(size_t body, Triple &pos, Triple &vel) const override
    {
        dBodyID moving = dGeomGetBody(geoms[body]);
        for (int axis = 0; axis < 3; axis++) {
            pos[axis] = dGeomGetPosition(geoms[body])[axis];
            vel[axis] = moving ? dBodyGetLinearVel(moving)[axis] : 0;
        }
    }
};

} // namespace

std::unique_ptr<Engine> make_ode(const Scene &scene)
{
    return std::make_unique<Ode>(scene);
}
