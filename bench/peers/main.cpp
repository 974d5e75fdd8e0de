#include "peer.hpp"

#include <cstdio>
#include <iostream>
#include <string>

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

/// Prints the last body's state at each frame if `traced`, then the seconds taken, then every body's state.
static void simulate(const std::string &name)
{
    Scene scene;
    int frames, repeats;
    bool traced;
    std::cin >> frames >> repeats >> traced >> scene.gravity >> scene.ground >> scene.continuous;
    for (BodyDef def;
         std::cin >> def.radius >> def.mass >> def.bounce >> def.friction >> def.size >> def.pos >> def.vel;)
        scene.bodies.push_back(def);
    auto engine = (name == "bullet" ? make_bullet : name == "ode" ? make_ode : make_box2d)(scene);
    size_t last = scene.bodies.size() - 1;
    std::printf("%.9g\n", seconds_for([&] {
                    for (int repeat = 0; repeat < repeats; repeat++) {
                        engine->place(last, scene.bodies[last].pos, scene.bodies[last].vel);
                        for (int frame = 0; frame < frames; frame++) {
                            engine->step();
                            if (traced) print_state(*engine, last);
                        }
                    }
                }));
    for (size_t body = 0; body <= last; body++) print_state(*engine, body);
}

int main(int count, char **words)
{
    std::string name = count > 1 ? words[1] : "";
    if (name == "sweep")
        gsl_sweep();
    else if (name == "aim")
        gsl_aim();
    else
        simulate(name);
    return 0;
}
