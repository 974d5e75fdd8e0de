#include "dynamics/bearers.h"

#include "dynamics/contact.h"
#include "dynamics/loads.h"

#define FEWEST_PRESSING 3 // bodies on a bearer
#define PROPPING 0.25     // of all that presses on a jointed body
#define DEEPEST 8         // bodies, down which a load is handed
#define OVERLOAD 4        // times its mass: theirs

static bool has_rows(const Contact *contact)
{
    for (int i = 0; i < contact->manifold.count; i++)
        if (contact->points[i].row != NONE) return true;
    return false;
}

/// True if the link is a contact that the body stands on, or is about to.
static bool stands_on(const Island *island, const Link *link, int body)
{
    return link->kind == LINK_CONTACT && has_rows(&link->contact) && is_underfoot(island->down, link, body);
}

/// True if its joints hold it up, rather than what is under it. The wall of a bucket that tips only leans on its load.
static bool is_hung(const Island *island, int body)
{
    const Model *model = island->model;
    double all = 0, below = 0;
    FOR_EACH_LINK (link, model, body) {
        double load = link->kind == LINK_CONTACT ? contact_load(&link->contact) : 0;
        all += load;
        below += load * stands_on(island, link, body);
    }
    return !is_loose(model_body(model, body)) && below < PROPPING * all;
}

/// In kg, of the bodies that may press on it in this step; or 0 if it is no bearer. One that stands on loose props
/// would sway on them, so there all that presses through those bodies counts too.
static double mass_borne(const Island *island, const StepState *step)
{
    if (!island_is_broad(island, step) || is_sprung(island->model, step->body)) return 0;
    double mass = 0, load = 0;
    int count = 0;
    bool is_propped = false;
    FOR_EACH_LINK (link, island->model, step->body) {
        int other = link_other(link, step->body);
        if (link->kind != LINK_CONTACT || !is_dynamic(island->model, other) || !has_rows(&link->contact)) continue;
        mass += model_body(island->model, other)->traits.projectile.mass;
        count++;
        is_propped |= stands_on(island, link, step->body);
        load += contact_load(&link->contact);
    }
    if (is_propped) mass = greater(load * island_seconds(island) / SQUEEZE_GIVE, mass);
    return count >= FEWEST_PRESSING && mass >= OVERLOAD * step->mass ? lesser(mass, island->mass) : 0;
}

/// Shares a bearer's load among what it stands on. Any body that this overloads is a bearer too.
static void hand_down(const Island *island, const StepState *bearer, int depth)
{
    const Model *model = island->model;
    if (bearer - island->states.items == island->carrier && is_hung(island, bearer->body)) return;
    int supports = 0;
    FOR_EACH_LINK (link, model, bearer->body) supports += stands_on(island, link, bearer->body);
    FOR_EACH_LINK (link, model, bearer->body) {
        int other = link_other(link, bearer->body);
        if (!stands_on(island, link, bearer->body) || !is_dynamic(model, other)) continue;
        double share = bearer->borne / supports;
        if (share < OVERLOAD * model_body(model, other)->traits.projectile.mass || is_sprung(model, other)) continue;
        StepState *support = island_state_of(island, other);
        if (share <= support->borne) continue;
        support->borne = share;
        if (depth < DEEPEST) hand_down(island, support, depth + 1);
    }
}

void bearers_weigh(const Island *island)
{
    StepState *states = island->states.items;
    for (int k = 0; k < island->bodies.count; k++) states[k].borne = mass_borne(island, &states[k]);
    for (int k = 0; k < island->bodies.count; k++)
        if (states[k].borne > 0) hand_down(island, &states[k], 1);
}

bool bearer_has_grip(const Island *island, const StepState *step)
{
    const Model *model = island->model;
    if (step->disturbed) return false;
    bool stands = false;
    FOR_EACH_LINK (link, model, step->body) {
        if (!stands_on(island, link, step->body)) continue;
        if (contact_grips(&link->contact)) return true;
        stands = true;
    }
    return !stands && model_body(model, step->body)->joint_count > 0;
}
