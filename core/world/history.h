// What a world's instruments have read, so that they can show any past moment. Keeping it changes no result.
//
// It also keeps the energy's accounts. Where nothing from outside does work, all that goes is lost, to the last digit.
// Elsewhere the loss is summed from the rates of drag and friction, and the rest of the change was received.
#pragma once

#include "world/energy.h"
#include "world/free_body.h"

#define KEPT_FORCES 8

typedef struct KeptForce {
    ForceName name;
    int other;
    unsigned generation;
    float force[3];
} KeptForce;

typedef struct Reading {
    double time; ///< s
    Bulk bulk;
    double lost;     ///< J, so far: to drag, friction and impacts
    double received; ///< J, so far: from scripts, motors, the wind, and for one body from the others. May be negative.
    double spin;     ///< rad/s, about z
    Exchange exchange;
    int force_count;
    KeptForce forces[KEPT_FORCES]; ///< The largest.
} Reading;

/// The readings of one body, or of all the dynamic ones together. An impact has two at one time.
typedef struct Log {
    int body;
    unsigned generation;
    bool struck; ///< It has hit something fixed since its last reading.
    ARRAY(Reading) readings;
} Log;

typedef struct History {
    double interval; ///< s between readings; 0 if none are taken
    double memory;   ///< s that the bodies of a world with few remember, whatever their `trail`
    bool always;     ///< They are taken even of a world with many bodies.
    Log system;
    ARRAY(Log) logs;
    bool changed;     ///< A script has had its hands on the world since the last reading.
    bool lapsed;      ///< There has been time with no readings.
    double liveliest; ///< J: the most kinetic and elastic energy that there has been
    double struck_in; ///< J: the work of kinematic bodies' blows since the last reading
    double warned;    ///< s: see world_advance_warily
    double run[2];    ///< s: where the present run began, and where it is to end
    NamedForces scratch;
} History;

void history_free(History *history);

/// As world_advance, taking readings on the way.
Status history_advance(History *history, World *world, Clock until, Stop *stop, WorldEvent *event);

/// Takes a reading, unless the last one still holds. It calls the model's hooks.
Status history_note(History *history, const World *world);

/// A script is about to change the world. It calls no hooks.
void history_expect_change(History *history, const World *world);

/// Keeps a log of this body from now on, as it does of every body in a world with few.
void history_follow(History *history, const World *world, int body);

/// NULL if there is none.
const Log *history_log(const History *history, unsigned generation);

/// Blends the readings either side of `time`. False if that is outside the log.
bool log_at(const Log *log, double time, Reading *reading);
