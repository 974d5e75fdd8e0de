// How a computation in the core ended.
#pragma once

typedef enum Status {
    STATUS_OK,
    STATUS_NO_MEMORY,
    STATUS_CALLBACK_FAILED, ///< A force callback returned false; its owner knows why.
    STATUS_DIVERGED,        ///< The motion left the range in which doubles can follow it.
    STATUS_TOO_LONG,        ///< The motion needs more pieces than a path may have.
    STATUS_NO_ANSWER,       ///< A fair question with no answer.
} Status;
