// A chain of pieces: the one form in which flights are previewed, solved, drawn and remembered.
#pragma once

#include "flight/piece.h"
#include "math/array.h"
#include "math/clock.h"

/// Where a piece's coefficients are kept. Most pieces are quadratic, so they are packed.
typedef struct PathEntry {
    double start; ///< s
    int first;    ///< Index into the coefficients.
    short degree;
    bool stepped;
} PathEntry;

/// Times here are on the clock of the world that the path came from; a zeroed Path is empty.
typedef struct Path {
    ARRAY(PathEntry) entries;
    ARRAY(Vec3) coefficients;
    Clock start;
    double end; ///< s
} Path;

/// Adds a piece, which replaces any that start no earlier. False if memory runs out.
bool path_append(Path *path, const Piece *piece);

/// Frees the pieces that end before `time`, once they are half of the path.
void path_forget(Path *path, double time);

void path_clear(Path *path);
void path_free(Path *path);
bool path_copy(Path *copy, const Path *path);

// The rest need a path with at least one piece.

/// The index of the piece in force at `time`.
int path_find(const Path *path, double time);

/// Unpacks a piece; its span runs to the next piece or to the path's end.
void path_piece(const Path *path, int index, Piece *piece);

/// `vel` may be NULL.
Vec3 path_at(const Path *path, double time, Vec3 *vel);

/// When the path is highest.
double path_apex_time(const Path *path);

/// Holds the path from `from` to `to`.
Bounds path_bounds(const Path *path, double from, double to);
