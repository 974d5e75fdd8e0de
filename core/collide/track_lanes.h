// tracks_sift, on LANES tracks at once. It is included once for each width, with LANES_ENTRY as its name.
#include "collide/track.h"
#include "math/float_lanes.h"
#include "math/vecs.h"

#include <stddef.h>

#define ROUNDING 2e-6F // of the lengths that are summed

typedef double Place __attribute__((vector_size(32), aligned(8), may_alias));

INLINE Vecs all_of(const float vector[3])
{
    return (Vecs){all(vector[0]), all(vector[1]), all(vector[2])};
}

INLINE Vecs less(Vecs a, Vecs b)
{
    return (Vecs){a.x - b.x, a.y - b.y, a.z - b.z};
}

INLINE Lanes taxicab(Vecs a)
{
    return size(a.x) + size(a.y) + size(a.z);
}

/// The offset of two tracks strays from its chord by bend·t²/4.
INLINE Mask may_meet(const Track *own, void *const others[LANES])
{
    Lanes differences[4], place[4], vel[4], bend[4];
#define DIFFERENCE(lane) __builtin_convertvector(*(const Place *)others[i + (lane)] - *(const Place *)own, Quad)
    UNROLLED (int i = 0; i < 4; i++) differences[i] = LANES_JOIN(DIFFERENCE);
#undef DIFFERENCE
    transpose(differences, place);
    gather_quads(others, offsetof(Track, vel), vel);
    gather_quads(others, offsetof(Track, bend), bend);
    Lanes age = -place[3], span = least(all(own->span), vel[3] - age);
    Vecs gain = scaled(vecs_at(bend), age), mean = sums(vecs_at(vel), gain);
    Vecs offset = sums(vecs_at(place), scaled(mean, age));
    Vecs bow = scaled(less(vecs_at(bend), all_of(own->bend)), span);
    Vecs chord = scaled(sums(less(sums(mean, gain), all_of(own->vel)), bow), span);
    Lanes along = least(most(-dots(offset, chord) / (dots(chord, chord) + 1e-30F), all(0)), all(1));
    Vecs nearest = sums(offset, scaled(chord, along));
    Lanes room = own->reach + bend[3] + taxicab(bow) * span / 4 + ROUNDING * taxicab(vecs_at(place));
    return ~(dots(nearest, nearest) > room * room) & (vel[3] >= 0);
}

LANES_TARGET int LANES_ENTRY(const Track *own, const Track *tracks, const int *items, int count, int *kept)
{
    int found = 0;
    for (int i = 0; i < count; i++) __builtin_prefetch(&tracks[items[i]]);
    for (int first = 0; first < count; first += LANES) {
        int some[LANES];
        void *others[LANES];
        UNROLLED (int lane = 0; lane < LANES; lane++) {
            some[lane] = items[first + lane < count ? first + lane : first];
            others[lane] = (void *)&tracks[some[lane]];
        }
        Mask meets = may_meet(own, others) & (first + (Mask){BY_FOURS(0, 1, 2, 3)} < count);
        UNROLLED (int lane = 0; lane < LANES; lane++) {
            kept[found] = some[lane];
            found -= meets[lane];
        }
    }
    return found;
}
