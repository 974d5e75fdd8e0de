// The one option reader. Reading, field access, error messages and suggestions all come from tables of Option.
#pragma once

#include "bind/errors.h"
#include "math/rotation.h"

#define LARGEST 1e12  // the size of any number that a script may give
#define SMALLEST 1e-9 // the least that "above 0" allows
#define IN_LUA (-1)   // as an offset: checked, but left for the caller to fetch

typedef enum OptionType {
    OPTION_NUMBER,
    OPTION_UNSET, ///< A number that may also be nil, kept as -1.
    OPTION_INTEGER,
    OPTION_BOOLEAN,
    OPTION_CHOICE, ///< Kept as its index, in an int or an enum.
    OPTION_VECTOR,
    OPTION_SIZE,    ///< A vector of lengths, with z defaulting to 1.
    OPTION_GRAVITY, ///< A vector, or a number for one that points down.
    OPTION_SPIN,    ///< A vector, or a number for one along z.
    OPTION_FORCE,   ///< A vector, or a function, which leaves the vector zero.
    OPTION_ROTATION,
    OPTION_COLOR, ///< Kept as 0xRRGGBBAA in an unsigned.
    OPTION_STRING,
    OPTION_TABLE,
    OPTION_FUNCTION,
    OPTION_ANY,
    OPTION_COEFFICIENT, ///< A number, or a function, which leaves the number as it was.
    OPTION_ZEROED,      ///< A vector, or nil for zero.
    OPTION_SIDE,        ///< A vector with a length, or nil or false, kept as zero.
} OptionType;

/// A table of these ends with a NULL key. Defaults are whatever the struct holds before reading.
typedef struct Option {
    const char *key;
    OptionType type;
    int offset;
    double min, max;
    const char *const *choices;
} Option;

/// Options and the struct that they fill. A list of these ends with NULL options.
typedef struct OptionGroup {
    const Option *options;
    void *base;
} OptionGroup;

#define AT(Type, field) ((int)offsetof(Type, field))
#define ABOVE_ZERO .min = SMALLEST, .max = LARGEST
#define FROM_ZERO .min = 0, .max = LARGEST
#define ANY_SIGN .min = -LARGEST, .max = LARGEST

/// Reads the table at `index`, making an empty one if there is nothing there. Any other key is an error.
void options_read(lua_State *L, int index, const char *what, const OptionGroup *groups);

/// Checks the value at `index`, and stores it unless the option is IN_LUA.
void option_store(lua_State *L, int index, const char *what, const Option *option, void *base);

void option_push(lua_State *L, const Option *option, const void *base);

/// NULL if no group has that key; else sets `base`.
const Option *option_find(const OptionGroup *groups, const char *key, void **base);

/// Appends a string to the list on top of the stack.
void list_append(lua_State *L, const char *text);

/// Appends the groups' keys to the list on top of the stack.
void options_list(lua_State *L, const OptionGroup *groups);

/// Pushes the table's own value for `key`, and returns its type.
int option_fetch(lua_State *L, int index, const char *key);
bool option_given(lua_State *L, int index, const char *key);

// Positional arguments, checked in the same way.
double check_number(lua_State *L, int index, const char *what, const char *name, double min, double max);
Vec3 check_vector(lua_State *L, int index, const char *what, const char *name);

/// The index of the string at `index` in `names`, or -1.
int find_name(lua_State *L, int index, const char *const *names);

/// core.options(what, table, schema) and core.check(what, name, value, rule): the same reader, for the Lua half.
extern const luaL_Reg option_functions[];
