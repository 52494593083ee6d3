#include "usage_rows.h"

#include "json_out.h"

void usage_rows_add_interval(GString *rows, const Change *change)
{
    UsageInterval interval;
    if (!usage_interval_ended_by(change, &interval))
        return;
    out_object(rows, NULL);
    out_integer(rows, "revision", change->revision);
    out_integer(rows, "started", interval.started);
    out_integer(rows, "ended", interval.ended);
    out_integer(rows, "gpus", interval.gpus);
    if (interval.waited != ABSENT)
        out_integer(rows, "waited", interval.waited);
    if (interval.lost != ABSENT)
        out_integer(rows, "lost", interval.lost);
    out_text(rows, "team", interval.team);
    out_text(rows, "node_pool", interval.pool);
    out_text(rows, "user_name", interval.user);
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

void usage_rows_add_rates(GString *rows, const GArray *rates, int64_t revision)
{
    for (guint i = 0; rates && i < rates->len; i++) {
        const RateChange *rate = &g_array_index(rates, RateChange, i);
        out_object(rows, NULL);
        out_integer(rows, "revision", revision);
        out_integer(rows, "since", rate->since);
        out_text(rows, "node_pool", rate->pool);
        out_text(rows, "team", rate->team);
        out_integer(rows, "value", rate->value);
        out_end_object(rows);
    }
}
