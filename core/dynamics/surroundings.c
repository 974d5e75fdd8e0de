#include "dynamics/surroundings.h"

#include "dynamics/contact.h"

static bool comes_before(const Adjacent *a, const Adjacent *b)
{
    if (a->distance != b->distance) return a->distance < b->distance;
    return a->body != b->body ? a->body < b->body : a->index < b->index;
}

static void keep(Surroundings *search)
{
    Adjacent **kept = search->kept;
    for (int i = search->site.count; i > 0 && comes_before(kept[i], kept[i - 1]); i--) {
        Adjacent *later = kept[i - 1];
        kept[i - 1] = kept[i];
        kept[i] = later;
    }
    if (search->site.count == MOST_COVERS) return;
    search->site.count++;
    kept[search->site.count] = &search->room[search->site.count];
}

static void visit_part(void *context, int index)
{
    Surroundings *search = context;
    if (search->body == search->owner && index == search->own_part) return;
    Adjacent *next = search->kept[search->site.count];
    next->body = search->body, next->index = index, next->shape = search->shape;
    shape_part_at(search->shape, &model_body(search->model, search->mover)->collider.shape, index, &next->part);
    next->solid = search->placed;
    next->solid.part = &next->part;
    if (next->part.form == FORM_RING) return;
    next->distance = distance_to_site(&search->site, &next->solid);
    if (next->distance < search->site.range) keep(search);
}

static void visit_shape(Surroundings *search, int body, const Shape *shape)
{
    search->body = body;
    search->shape = shape;
    if (!shape_is_compound(shape, &model_body(search->model, search->mover)->collider.shape)) {
        visit_part(search, 0);
        return;
    }
    const ShapeType *type = shape_types[shape->kind];
    Vec3 met = solid_from_world(&search->placed, search->site.met);
    type->visit_parts(shape, bounds_grow((Bounds){met, met}, lesser(search->site.range, type->grain(shape) / 2)),
                      visit_part, search);
}

static void visit_static(void *context, int index, const Body *body)
{
    Surroundings *search = context;
    if (index == search->owner || (is_one_way(body) && !is_one_way(model_body(search->model, search->owner)))) return;
    State state = motion_state(&body->motion, search->model->clock.time);
    solid_place(&search->placed, NULL, &state);
    visit_shape(search, index, &body->collider.shape);
}

void surroundings_find(Surroundings *search)
{
    const Model *model = search->model;
    const Body *owner = model_body(model, search->owner);
    Site *site = &search->site;
    site->count = 0;
    search->kept[0] = search->room;
    search->placed = *site->own;
    if (shape_is_compound(&owner->collider.shape, &model_body(model, search->mover)->collider.shape))
        visit_shape(search, search->owner, &owner->collider.shape);
    if (owner->traits.kind == KIND_STATIC)
        model->visit_statics(model, search->mover, bounds_grow((Bounds){site->met, site->met}, site->range),
                             visit_static, search);
}

bool surroundings_begin(Surroundings *search, const Model *model, const int bodies[2], int end, PartId part,
                        const Solid solids[2])
{
    const Body *owner = model_body(model, bodies[end]), *mover = model_body(model, bodies[!end]);
    if (!may_have_inner_edges(owner, mover)) return false;
    search->model = model, search->owner = bodies[end], search->mover = bodies[!end];
    search->own_part = shape_part_index(&owner->collider.shape, &mover->collider.shape, part);
    site_begin(&search->site, solids, end, pair_size(owner, mover), pair_slop(owner, mover));
    return true;
}
