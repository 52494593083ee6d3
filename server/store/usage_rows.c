#include "usage_rows.h"

#include "json_out.h"

void usage_rows_add_stretch(GString *rows, const Change *change)
{
    Stretch stretch;
    if (!stretch_ended_by(change, &stretch))
        return;
    out_object(rows, NULL);
    out_integer(rows, "revision", change->revision);
    out_integer(rows, "started", stretch.started);
    out_integer(rows, "ended", stretch.ended);
    out_integer(rows, "gpus", stretch.gpus);
    if (stretch.waited != ABSENT)
        out_integer(rows, "waited", stretch.waited);
    if (stretch.lost != ABSENT)
        out_integer(rows, "lost", stretch.lost);
    out_text(rows, "team", stretch.team);
    out_text(rows, "node_pool", stretch.pool);
    out_text(rows, "user_name", stretch.user);
    if (change->before->labels.count > 0) {
        out_object(rows, "labels");
        FOR_EACH (label, change->before->labels) {
            out_key(rows, label->key);
            out_text(rows, NULL, label->value ? label->value : "");
        }
        out_end_object(rows);
    }
    out_end_object(rows);
}

void usage_rows_add_terms(GString *rows, const GArray *terms, int64_t revision)
{
    for (guint i = 0; terms && i < terms->len; i++) {
        const Term *term = &g_array_index(terms, Term, i);
        out_object(rows, NULL);
        out_integer(rows, "revision", revision);
        out_integer(rows, "since", term->since);
        out_text(rows, "node_pool", term->pool);
        out_text(rows, "team", term->team);
        out_integer(rows, "value", term->value);
        out_end_object(rows);
    }
}
