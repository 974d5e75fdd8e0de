#include "flight/path.h"

#include <string.h>

static int coefficient_count(int degree, bool stepped)
{
    return stepped ? 6 : degree + 1;
}

bool path_append(Path *path, const Piece *piece)
{
    while (path->entries.count > 0 && path->entries.items[path->entries.count - 1].start >= piece->start)
        path->coefficients.count = path->entries.items[--path->entries.count].first;
    int first = path->coefficients.count, count = coefficient_count(piece->degree, piece->stepped);
    PathEntry entry = {piece->start, first, (short)piece->degree, piece->stepped};
    if (!array_reserve(&path->coefficients, first == 0 && count > 6 ? 6 * count : first + count) ||
        !array_push(&path->entries, entry))
        return false;
    memcpy(path->coefficients.items + first, piece->c, (size_t)count * sizeof(Vec3));
    path->coefficients.count += count;
    return true;
}

void path_forget(Path *path, double time)
{
    PathEntry *entries = path->entries.items;
    int old = path->entries.count / 2;
    if (old < 4 || entries[old].start > time) return;
    int first = entries[old].first;
    path->entries.count -= old;
    path->coefficients.count -= first;
    memmove(entries, entries + old, (size_t)path->entries.count * sizeof *entries);
    memmove(path->coefficients.items, path->coefficients.items + first,
            (size_t)path->coefficients.count * sizeof(Vec3));
    for (int i = 0; i < path->entries.count; i++) entries[i].first -= first;
}

void path_clear(Path *path)
{
    path->entries.count = path->coefficients.count = 0;
}

void path_free(Path *path)
{
    array_free(&path->entries);
    array_free(&path->coefficients);
}

bool path_copy(Path *copy, const Path *path)
{
    *copy = *path;
    bool entries = array_own(&copy->entries), coefficients = array_own(&copy->coefficients);
    if (!entries || !coefficients) path_free(copy);
    return entries && coefficients;
}

int path_find(const Path *path, double time)
{
    int low = 0, high = path->entries.count;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        *(path->entries.items[middle].start <= time ? &low : &high) = middle;
    }
    return low;
}

void path_piece(const Path *path, int index, Piece *piece)
{
    const PathEntry *entry = &path->entries.items[index];
    piece->start = entry->start;
    piece->span = (index + 1 < path->entries.count ? entry[1].start : path->end) - entry->start;
    piece->degree = entry->degree;
    piece->stepped = entry->stepped;
    size_t count = (size_t)coefficient_count(entry->degree, entry->stepped);
    memcpy(piece->c, path->coefficients.items + entry->first, count * sizeof(Vec3));
}

Vec3 path_at(const Path *path, double time, Vec3 *vel)
{
    Piece piece;
    path_piece(path, path_find(path, time), &piece);
    if (vel) *vel = piece_velocity(&piece, time - piece.start);
    return piece_position(&piece, time - piece.start);
}

double path_apex_time(const Path *path)
{
    double best = path->start.time, top = -INFINITY;
    for (int i = path_find(path, path->start.time), last = path_find(path, path->end); i <= last; i++) {
        Piece piece;
        path_piece(path, i, &piece);
        double from = greater(0, path->start.time - piece.start);
        double t = piece_highest(&piece, from, lesser(piece.span, path->end - piece.start));
        double height = piece_position(&piece, t).y;
        if (height > top) {
            top = height;
            best = piece.start + t;
        }
    }
    return clamp(best, path->start.time, path->end);
}

Bounds path_bounds(const Path *path, double from, double to)
{
    Bounds bounds = BOUNDS_EMPTY;
    for (int i = path_find(path, from), last = path_find(path, to); i <= last; i++) {
        Piece piece;
        path_piece(path, i, &piece);
        double low = greater(0, from - piece.start), high = i == last ? to - piece.start : piece.span;
        bounds = bounds_join(bounds, piece_bounds(&piece, low, greater(low, high)));
    }
    return bounds;
}
