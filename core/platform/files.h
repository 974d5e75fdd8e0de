// What standard C can't say about paths, or do with them.
#pragma once

#include <stdbool.h>

#define PATH_SIZE 4096 // bytes, with the final zero

typedef enum Resolution {
    PATH_FOUND,
    PATH_MISSING,
    PATH_BROKEN_LINK, ///< The name exists, but leads nowhere or in a circle.
} Resolution;

/// With PATH_FOUND, `real` is the absolute path with every link followed.
Resolution path_resolve(const char *path, char real[PATH_SIZE]);

bool path_is_folder(const char *path);

/// False, with errno set, on failure, as when it exists already.
bool folder_make(const char *path);
