// Jolt on one thread, with its default solver and sleep, and no damping.
#include "peer.hpp"

#include <Jolt/Jolt.h> // before Jolt's other headers

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <cstdio>
#include <cstdlib>

namespace
{

/// Each is both an object layer and a tree of the broad phase.
enum Layer : JPH::uint8 { FIXED, MOVING, LAYER_COUNT };

constexpr unsigned PAIRS_PER_BODY = 16;            // a ball touches at most twelve like it
constexpr size_t SCRATCH_PER_PAIR = 2048;          // bytes; a contact constraint takes under half of this
constexpr size_t SCRATCH_BASE = size_t{16} << 20U; // bytes

struct Trees : JPH::BroadPhaseLayerInterface {
    JPH::uint GetNumBroadPhaseLayers() const override
    {
        return LAYER_COUNT;
    }

    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override
    {
        return JPH::BroadPhaseLayer(static_cast<JPH::uint8>(layer));
    }

#ifdef JPH_PROFILE_ENABLED
    const char *GetBroadPhaseLayerName(JPH::BroadPhaseLayer layer) const override
    {
        return layer.GetValue() == FIXED ? "fixed" : "moving";
    }
#endif
};

JPH::Vec3 to_jolt(const Triple &value)
{
    return {static_cast<float>(value[0]), static_cast<float>(value[1]), static_cast<float>(value[2])};
}

JPH::Shape *shape_of(const BodyDef &def)
{
    if (def.radius > 0) return new JPH::SphereShape(static_cast<float>(def.radius));
    return new JPH::BoxShape(to_jolt(def.size) / 2);
}

[[noreturn]] void fail(const char *problem)
{
    std::fprintf(stderr, "jolt: %s\n", problem);
    std::exit(1);
}

struct Jolt : Engine {
    Trees trees;
    JPH::ObjectVsBroadPhaseLayerFilter any_tree; // only moving bodies look for pairs, and they meet everything
    JPH::ObjectLayerPairFilter any_pair;
    JPH::uint most_pairs;
    JPH::TempAllocatorImpl scratch{SCRATCH_BASE + SCRATCH_PER_PAIR * most_pairs};
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    JPH::PhysicsSystem world;
    std::vector<JPH::BodyID> bodies;

    explicit Jolt(const Scene &scene) : most_pairs(PAIRS_PER_BODY * scene.bodies.size())
    {
        world.Init(scene.bodies.size() + 1, 0, most_pairs, most_pairs, trees, any_tree, any_pair);
        world.SetGravity(to_jolt({0, -scene.gravity, 0}));
        for (const BodyDef &def : scene.bodies) add(def, shape_of(def));
        if (scene.ground)
            add({0, 0, scene.bodies.back().bounce, scene.bodies.back().friction, {}, {}, {}},
                new JPH::PlaneShape(JPH::Plane(JPH::Vec3::sAxisY(), 0)));
        world.OptimizeBroadPhase();
    }

    void add(const BodyDef &def, const JPH::Shape *shape)
    {
        bool moves = def.mass > 0;
        JPH::BodyCreationSettings body(shape, to_jolt(def.pos), JPH::Quat::sIdentity(),
                                       moves ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static,
                                       moves ? MOVING : FIXED);
        body.mLinearVelocity = to_jolt(def.vel);
        body.mLinearDamping = body.mAngularDamping = 0;
        // A pair gets the geometric mean of its frictions and the larger restitution, so equal values carry over.
        body.mFriction = static_cast<float>(def.friction);
        body.mRestitution = static_cast<float>(def.bounce);
        body.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        body.mMassPropertiesOverride.mMass = static_cast<float>(def.mass);
        bodies.push_back(world.GetBodyInterfaceNoLock().CreateAndAddBody(body, JPH::EActivation::Activate));
        if (bodies.back().IsInvalid()) fail("there is no room for a body");
    }

    void step() override
    {
        if (world.Update(FRAME, 1, &scratch, &jobs) != JPH::EPhysicsUpdateError::None) fail("contacts were dropped");
    }

    void place(size_t body, const Triple &pos, const Triple &vel) override
    {
        world.GetBodyInterfaceNoLock().SetPositionRotationAndVelocity(
            bodies[body], to_jolt(pos), JPH::Quat::sIdentity(), to_jolt(vel), JPH::Vec3::sZero());
    }

    void read(size_t body, Triple &pos, Triple &vel) const override
    {
        for (int axis = 0; axis < 3; axis++) {
            pos[axis] = world.GetBodyInterfaceNoLock().GetPosition(bodies[body])[axis];
            vel[axis] = world.GetBodyInterfaceNoLock().GetLinearVelocity(bodies[body])[axis];
        }
    }
};

std::unique_ptr<Engine> make_jolt(const Scene &scene)
{
    return std::make_unique<Jolt>(scene);
}

} // namespace

int main()
{
    JPH::RegisterDefaultAllocator();
    JPH::Factory factory;
    JPH::Factory::sInstance = &factory;
    JPH::RegisterTypes(); // it stops the program if the definitions differ from the library's
    simulate(make_jolt);
    JPH::UnregisterTypes();
    return 0;
}
