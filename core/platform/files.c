#include "platform/files.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

_Static_assert(PATH_SIZE >= PATH_MAX, "realpath writes up to PATH_MAX bytes");

Resolution path_resolve(const char *path, char real[PATH_SIZE])
{
    struct stat status;
    if (realpath(path, real)) return PATH_FOUND;
    return errno == ELOOP || lstat(path, &status) == 0 ? PATH_BROKEN_LINK : PATH_MISSING;
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool folder_make(const char *path)
{
    return mkdir(path, 0777) == 0;
}
