#include "peer.hpp"

#include <algorithm>
#include <cstdio>
#include <iostream>

static std::istream &operator>>(std::istream &in, Triple &value)
{
    return in >> value[0] >> value[1] >> value[2];
}

static void print_state(const Engine &engine, size_t body)
{
    Triple pos, vel;
    engine.read(body, pos, vel);
    std::printf("%.17g %.17g %.17g %.17g %.17g %.17g\n", pos[0], pos[1], pos[2], vel[0], vel[1], vel[2]);
}

void simulate(EngineMaker make)
{
    Scene scene;
    int frames, repeats;
    bool traced;
    std::cin >> frames >> repeats >> traced >> scene.gravity >> scene.ground >> scene.continuous;
    for (BodyDef def;
         std::cin >> def.radius >> def.mass >> def.bounce >> def.friction >> def.size >> def.pos >> def.vel;)
        scene.bodies.push_back(def);
    auto engine = make(scene);
    size_t last = scene.bodies.size() - 1;
    double total = 0, worst = 0;
    for (int repeat = 0; repeat < repeats; repeat++) {
        engine->place(last, scene.bodies[last].pos, scene.bodies[last].vel);
        for (int frame = 0; frame < frames; frame++) {
            double seconds = seconds_for([&] { engine->step(); });
            total += seconds;
            worst = std::max(worst, seconds);
            if (traced) print_state(*engine, last);
        }
    }
    std::printf("%.9g\n%.9g\n", total, worst);
    for (size_t body = 0; body <= last; body++) print_state(*engine, body);
}
