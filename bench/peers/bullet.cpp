#include "peer.hpp"

#include <btBulletDynamicsCommon.h>

namespace
{

btVector3 to_bullet(const Triple &value)
{
    return {value[0], value[1], value[2]};
}

struct Bullet : Engine {
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broad_phase, &solver, &configuration};

    explicit Bullet(const Scene &scene)
    {
        world.setGravity({0, -scene.gravity, 0});
        world.setForceUpdateAllAabbs(false);
        world.getSolverInfo().m_restitutionVelocityThreshold = BOUNCE_THRESHOLD;
        for (const BodyDef &def : scene.bodies) {
            if (def.radius > 0)
                shapes.push_back(std::make_unique<btSphereShape>(def.radius));
            else
                shapes.push_back(std::make_unique<btBoxShape>(to_bullet(def.size) / 2));
            add(def, scene.continuous);
        }
        if (!scene.ground) return;
        shapes.push_back(std::make_unique<btStaticPlaneShape>(btVector3(0, 1, 0), 0));
        add({0, 0, scene.bodies.back().bounce, scene.bodies.back().friction, {}, {}, {}}, false);
    }

    void add(const BodyDef &def, bool continuous)
    {
        btRigidBody::btRigidBodyConstructionInfo info(def.mass, nullptr, shapes.back().get());
        if (def.mass > 0) shapes.back()->calculateLocalInertia(def.mass, info.m_localInertia);
        info.m_startWorldTransform.setOrigin(to_bullet(def.pos));
        info.m_restitution = btSqrt(def.bounce); // Bullet multiplies a pair's numbers
        info.m_friction = btSqrt(def.friction);
        bodies.push_back(std::make_unique<btRigidBody>(info));
        btRigidBody &body = *bodies.back();
        body.setLinearVelocity(to_bullet(def.vel));
        if (def.mass > 0) body.setActivationState(DISABLE_DEACTIVATION);
        if (continuous) {
            body.setCcdMotionThreshold(def.radius);
            body.setCcdSweptSphereRadius(def.radius);
        }
        world.addRigidBody(&body);
    }

    void step() override
    {
        world.stepSimulation(FRAME, 0);
    }

    void place(size_t body, const Triple &pos, const Triple &vel) override
    {
        bodies[body]->setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), to_bullet(pos)));
        bodies[body]->setLinearVelocity(to_bullet(vel));
        bodies[body]->setAngularVelocity({0, 0, 0});
    }

    void read(size_t body, Triple &pos, Triple &vel) const override
    {
        for (int axis = 0; axis < 3; axis++) {
            pos[axis] = bodies[body]->getCenterOfMassPosition()[axis];
            vel[axis] = bodies[body]->getLinearVelocity()[axis];
        }
    }
};

} // namespace

std::unique_ptr<Engine> make_bullet(const Scene &scene)
{
    return std::make_unique<Bullet>(scene);
}
