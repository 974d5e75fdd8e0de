// Box2D sees a scene's x and y only.
#include "peer.hpp"

#include <box2d/box2d.h>

namespace
{

b2Vec2 to_box2d(const Triple &value)
{
    return {static_cast<float>(value[0]), static_cast<float>(value[1])};
}

struct Box2d : Engine {
    b2World world;
    std::vector<b2Body *> bodies;

    explicit Box2d(const Scene &scene) : world(to_box2d({0, -scene.gravity, 0}))
    {
        world.SetAllowSleeping(false);
        for (const BodyDef &def : scene.bodies) add(def);
        if (scene.ground)
            add({0, 0, scene.bodies.back().bounce, scene.bodies.back().friction, {2000, 2, 0}, {0, -1, 0}, {}});
    }

    void add(const BodyDef &def)
    {
        b2BodyDef body;
        body.type = def.mass > 0 ? b2_dynamicBody : b2_staticBody;
        body.position = to_box2d(def.pos);
        body.linearVelocity = to_box2d(def.vel);
        b2CircleShape circle;
        b2PolygonShape box;
        b2FixtureDef fixture;
        circle.m_radius = static_cast<float>(def.radius);
        if (def.radius == 0) box.SetAsBox(to_box2d(def.size).x / 2, to_box2d(def.size).y / 2);
        fixture.shape = def.radius > 0 ? static_cast<b2Shape *>(&circle) : &box;
        fixture.density = 1;
        fixture.friction = static_cast<float>(def.friction);
        fixture.restitution = static_cast<float>(def.bounce);
        fixture.restitutionThreshold = BOUNCE_THRESHOLD;
        bodies.push_back(world.CreateBody(&body));
        bodies.back()->CreateFixture(&fixture);
    }

    void step() override
    {
        world.Step(FRAME, 8, 3);
    }

    void place(size_t body, const Triple &pos, const Triple &vel) override
    {
        bodies[body]->SetTransform(to_box2d(pos), 0);
        bodies[body]->SetLinearVelocity(to_box2d(vel));
    }

    void read(size_t body, Triple &pos, Triple &vel) const override
    {
        pos = {bodies[body]->GetPosition().x, bodies[body]->GetPosition().y, 0};
        vel = {bodies[body]->GetLinearVelocity().x, bodies[body]->GetLinearVelocity().y, 0};
    }
};

} // namespace

std::unique_ptr<Engine> make_box2d(const Scene &scene)
{
    return std::make_unique<Box2d>(scene);
}
