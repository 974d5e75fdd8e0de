// A ball with quadratic drag in a wind, by GSL's rk8pd, and aimed by its hybrid root finder.
#include "peer.hpp"

#include <cmath>
#include <cstdio>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_multiroots.h>
#include <gsl/gsl_odeiv2.h>
#include <iostream>

namespace
{

using State = std::array<double, 6>;

constexpr double GRAVITY = 9.81;

struct Flyer {
    double tolerance = 0, drag = 0, height = 0;
    Triple wind{};
    gsl_odeiv2_system system{slope, nullptr, 6, this};
    gsl_odeiv2_driver *driver;

    Flyer()
    {
        std::cin >> tolerance >> drag >> height >> wind[0] >> wind[1] >> wind[2];
        driver = gsl_odeiv2_driver_alloc_y_new(&system, gsl_odeiv2_step_rk8pd, 0.5, tolerance, 0);
    }
    ~Flyer()
    {
        gsl_odeiv2_driver_free(driver);
    }

    static int slope(double, const double *y, double *rate, void *context)
    {
        const auto *self = static_cast<const Flyer *>(context);
        Triple u = {y[3] - self->wind[0], y[4] - self->wind[1], y[5] - self->wind[2]};
        double pull = self->drag * std::sqrt(u[0] * u[0] + u[1] * u[1] + u[2] * u[2]);
        for (int axis = 0; axis < 3; axis++) {
            rate[axis] = y[3 + axis];
            rate[3 + axis] = -pull * u[axis];
        }
        rate[4] -= GRAVITY;
        return GSL_SUCCESS;
    }

    State launch(double speed, double angle, double yaw) const
    {
        gsl_odeiv2_driver_reset_hstart(driver, 0.5);
        double level = speed * std::cos(angle);
        return {0, height, 0, level * std::cos(yaw), speed * std::sin(angle), -level * std::sin(yaw)};
    }

    /// Steps no further than the landing that a parabola foretells, and ends with a line.
    double range(double speed, double angle) const
    {
        State y = launch(speed, angle, 0);
        double t = 0, h = 0.5;
        while (y[4] > 0 || std::fabs(y[1]) > 1e-5) {
            State rate;
            slope(t, y.data(), rate.data(), system.params);
            double fall = -rate[4], left = (y[4] + std::sqrt(y[4] * y[4] + 2 * fall * y[1])) / fall;
            if (left < 0 || h < 0) h = left;
            gsl_odeiv2_evolve_apply(driver->e, driver->c, driver->s, &system, &t, t + left, &h, y.data());
        }
        return std::hypot(y[0] - y[3] * y[1] / y[4], y[2] - y[5] * y[1] / y[4]);
    }
};

struct Problem {
    const Flyer *flyer;
    double speed, distance;
};

/// The unknowns are the angle, the yaw and the time.
int miss(const gsl_vector *x, void *context, gsl_vector *f)
{
    const auto *problem = static_cast<const Problem *>(context);
    State y = problem->flyer->launch(problem->speed, gsl_vector_get(x, 0), gsl_vector_get(x, 1));
    double t = 0;
    int status = gsl_odeiv2_driver_apply(problem->flyer->driver, &t, std::fabs(gsl_vector_get(x, 2)), y.data());
    for (int axis = 0; axis < 3; axis++) gsl_vector_set(f, axis, y[axis] - (axis == 0 ? problem->distance : 0));
    return status;
}

std::vector<Triple> read_pairs()
{
    std::vector<Triple> cases;
    for (Triple pair{}; std::cin >> pair[0] >> pair[1];) cases.push_back(pair);
    return cases;
}

void print(double seconds, const std::vector<Triple> &results)
{
    std::printf("%.9g\n", seconds);
    for (const Triple &result : results) std::printf("%.17g %.17g %.17g\n", result[0], result[1], result[2]);
}

} // namespace

void gsl_sweep()
{
    Flyer flyer;
    std::vector<Triple> cases = read_pairs();
    double seconds = seconds_for([&] {
        for (Triple &pair : cases) pair = {flyer.range(pair[0], pair[1] * M_PI / 180), 0, 0};
    });
    print(seconds, cases);
}

void gsl_aim()
{
    Flyer flyer;
    std::vector<Triple> cases = read_pairs();
    gsl_multiroot_fsolver *solver = gsl_multiroot_fsolver_alloc(gsl_multiroot_fsolver_hybrids, 3);
    double seconds = seconds_for([&] {
        for (Triple &pair : cases) {
            Problem problem{&flyer, pair[0], pair[1]};
            gsl_multiroot_function function{miss, 3, &problem};
            double square = problem.speed * problem.speed, reach = GRAVITY * problem.distance; // the vacuum's low arc
            double angle =
                std::atan((square - std::sqrt(square * (square + 2 * GRAVITY * flyer.height) - reach * reach)) / reach);
            pair = {angle, 0, problem.distance / (problem.speed * std::cos(angle))};
            gsl_vector_view guess = gsl_vector_view_array(pair.data(), 3);
            gsl_multiroot_fsolver_set(solver, &function, &guess.vector);
            for (int i = 0; i < 100 && gsl_multiroot_test_residual(solver->f, 5e-7) == GSL_CONTINUE; i++)
                if (gsl_multiroot_fsolver_iterate(solver) != GSL_SUCCESS) break;
            gsl_vector_memcpy(&guess.vector, solver->x);
        }
    });
    gsl_multiroot_fsolver_free(solver);
    print(seconds, cases);
}
