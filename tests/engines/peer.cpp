// Throws a ball in a real engine and prints where it is after each step.
// Usage: peer ENGINE DT DAMPING STEPS X Y VX VY
#include <box2d/box2d.h>
#include <btBulletDynamicsCommon.h>
#include <chipmunk/chipmunk.h>

#include <cstdio>
#include <cstdlib>
#include <string>

struct Throw {
    float dt, damping;
    int steps;
    float x, y, vx, vy;
};

static void in_bullet(const Throw &t)
{
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btSphereShape shape(0.1F);
    btRigidBody ball(1, nullptr, &shape, btVector3(1, 1, 1));
    btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
    world.setGravity(btVector3(0, -9.81F, 0));
    ball.getWorldTransform().setOrigin(btVector3(t.x, t.y, 0));
    ball.setLinearVelocity(btVector3(t.vx, t.vy, 0));
    ball.setDamping(t.damping, 0);
    world.addRigidBody(&ball);
    for (int i = 0; i < t.steps; i++) {
        world.stepSimulation(t.dt, 0);
        std::printf("%.9g %.9g\n", ball.getWorldTransform().getOrigin().x(), ball.getWorldTransform().getOrigin().y());
    }
    world.removeRigidBody(&ball);
}

static void in_box2d(const Throw &t)
{
    b2World world(b2Vec2(0, -9.81F));
    b2BodyDef def;
    def.type = b2_dynamicBody;
    def.position.Set(t.x, t.y);
    def.linearVelocity.Set(t.vx, t.vy);
    def.linearDamping = t.damping;
    b2Body *ball = world.CreateBody(&def);
    b2CircleShape shape;
    shape.m_radius = 0.1F;
    ball->CreateFixture(&shape, 1);
    for (int i = 0; i < t.steps; i++) {
        world.Step(t.dt, 8, 3);
        std::printf("%.9g %.9g\n", ball->GetPosition().x, ball->GetPosition().y);
    }
}

static void in_chipmunk(const Throw &t)
{
    cpSpace *space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(0, -9.81));
    cpSpaceSetDamping(space, t.damping);
    cpBody *ball = cpSpaceAddBody(space, cpBodyNew(1, 1));
    cpBodySetPosition(ball, cpv(t.x, t.y));
    cpBodySetVelocity(ball, cpv(t.vx, t.vy));
    for (int i = 0; i < t.steps; i++) {
        cpSpaceStep(space, t.dt);
        std::printf("%.9g %.9g\n", cpBodyGetPosition(ball).x, cpBodyGetPosition(ball).y);
    }
    cpSpaceRemoveBody(space, ball);
    cpBodyFree(ball);
    cpSpaceFree(space);
}

int main(int count, char **words)
{
    if (count != 9) return 2;
    auto number = [words](int i) { return std::strtof(words[i], nullptr); };
    const Throw t = {number(2), number(3), static_cast<int>(number(4)), number(5), number(6), number(7), number(8)};
    const std::string engine = words[1];
    (engine == "bullet" ? in_bullet : engine == "box2d" ? in_box2d : in_chipmunk)(t);
    return 0;
}
