// The commonest problem, a still target at a given speed through air, without a search.
#pragma once

#include "aim/aim.h"

/// False if the problem is of another kind, or the answer is in any doubt.
bool aim_directly(const Flight *flight, const Aim *aim, Shot *shot);
