// Other engines, given the same scenes as lob. bench/peers.lua writes their input and reads their output.
#pragma once

#include <array>
#include <chrono>
#include <memory>
#include <vector>

using Triple = std::array<double, 3>;

constexpr double FRAME = 1.0 / 60;
constexpr double BOUNCE_THRESHOLD = 0.1; // m/s

struct BodyDef {
    double radius; ///< 0 for a box.
    double mass;   ///< 0 if static.
    double bounce, friction;
    Triple size, pos, vel;
};

/// Every pair in a scene has the same bounce and friction, so engines' rules for mixing them don't matter.
struct Scene {
    double gravity;
    bool ground, continuous;
    std::vector<BodyDef> bodies;
};

struct Engine {
    virtual ~Engine() = default;
    virtual void step() = 0;
    virtual void place(size_t body, const Triple &pos, const Triple &vel) = 0;
    virtual void read(size_t body, Triple &pos, Triple &vel) const = 0;
};

std::unique_ptr<Engine> make_bullet(const Scene &scene);
std::unique_ptr<Engine> make_ode(const Scene &scene);
std::unique_ptr<Engine> make_box2d(const Scene &scene);

using EngineMaker = std::unique_ptr<Engine> (*)(const Scene &scene);

/// Reads a scene from standard input and steps it. Prints the last body's state at each frame if the scene is traced,
/// then the seconds taken by all frames and by the longest, then every body's state.
void simulate(EngineMaker make);

/// These read their cases from standard input, and print the seconds taken and then a line for each case.
void gsl_sweep();
void gsl_aim();

template <typename Work> double seconds_for(Work work)
{
    auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}
