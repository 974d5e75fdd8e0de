#include "platform/atomic_file.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MOST_OPEN 16 // that atomic_files_abandon knows of

static AtomicFile *_Atomic open_files[MOST_OPEN];

static void replace_entry(AtomicFile *old, AtomicFile *self)
{
    for (int i = 0; i < MOST_OPEN; i++) {
        AtomicFile *expected = old;
        if (atomic_compare_exchange_strong(&open_files[i], &expected, self)) return;
    }
}

void atomic_files_abandon(void)
{
    for (int i = 0; i < MOST_OPEN; i++) {
        const AtomicFile *self = open_files[i];
        if (self && self->temporary[0]) unlink(self->temporary);
    }
}

bool atomic_file_open(AtomicFile *self, const char *path)
{
    struct stat status;
    self->file = NULL;
    errno = ENAMETOOLONG;
    if (strlen(path) >= sizeof self->path) return false;
    // It goes through a link, not over it.
    if (path_resolve(path, self->path) != PATH_FOUND) snprintf(self->path, sizeof self->path, "%s", path);
    bool special = stat(self->path, &status) == 0 && !S_ISREG(status.st_mode); // a pipe or a device is not replaced
    if (special)
        self->temporary[0] = 0;
    else
        snprintf(self->temporary, sizeof self->temporary, "%s.%d~", self->path, (int)getpid());
    replace_entry(NULL, self);
    self->file = fopen(special ? self->path : self->temporary, special ? "wb" : "wbx");
    if (!self->file) replace_entry(self, NULL);
    return self->file;
}

bool atomic_file_close(AtomicFile *self, bool keep)
{
    keep &= !ferror(self->file);
    keep &= fclose(self->file) == 0;
    self->file = NULL;
    keep = keep && (!self->temporary[0] || rename(self->temporary, self->path) == 0);
    int error = errno;
    if (!keep && self->temporary[0]) remove(self->temporary);
    replace_entry(self, NULL);
    errno = error;
    return keep;
}
