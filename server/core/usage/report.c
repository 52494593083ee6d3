#include "report.h"

#include "bounds.h"
#include "report_books.h"

static guint hash_values(const void *data)
{
    const char *const *values = data;
    guint hash = 0;
    for (Dimension d = 0; d < DIMENSION_COUNT; d++)
        hash = hash * 1000003 + (values[d] ? g_str_hash(values[d]) : 0);
    return hash;
}

static int compare_values(const char *const *left, const char *const *right)
{
    int order = 0;
    for (Dimension d = 0; d < DIMENSION_COUNT && !order; d++)
        order = left[d] == right[d] ? 0 : g_strcmp0(left[d], right[d]);
    return order;
}

static gboolean equal_values(const void *left, const void *right)
{
    return compare_values(left, right) == 0;
}

static void book_free(void *data)
{
    Book *book = data;
    g_array_unref(book->starts);
    g_array_unref(book->ends);
    g_array_unref(book->guarantees);
    g_free(book);
}

Time report_edge(const UsageReport *report, guint index)
{
    return g_array_index(report->plan->edges, Time, index);
}

UsageReport *report_new(const ReportPlan *plan)
{
    UsageReport *report = g_new(UsageReport, 1);
    *report = (UsageReport){
        .plan = plan,
        .texts = g_string_chunk_new(4096),
        .shares = g_hash_table_new_full(hash_values, equal_values, g_free, NULL),
        .books = g_hash_table_new_full(hash_values, equal_values, book_free, NULL),
        .groups = g_hash_table_new_full(hash_values, equal_values, g_free, NULL),
        .prices = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref),
        .cells = g_hash_table_new(NULL, NULL),
        .rows = g_ptr_array_new_with_free_func(g_free),
    };
    report->from = report_edge(report, 0);
    report->to = MIN(report_edge(report, plan->edges->len - 1), plan->now);
    return report;
}

void report_free(UsageReport *report)
{
    GHashTable *tables[] = {report->shares, report->books, report->groups, report->prices, report->cells};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    g_ptr_array_unref(report->rows);
    g_string_chunk_free(report->texts);
    g_free(report);
}

bool report_has_guarantees(const ReportPlan *plan)
{
    return !plan->by[BY_USER] && !plan->by[BY_LABEL] && !plan->only_user;
}

bool report_is_too_long(const UsageReport *report)
{
    return report->rows->len > MAX_REPORT_ROWS || report->text_bytes > MAX_REPORT_TEXT_BYTES;
}

static void count_text(UsageReport *report, const char *const *values)
{
    for (Dimension d = 0; d < DIMENSION_COUNT; d++)
        report->text_bytes += values[d] ? strlen(values[d]) : 0;
}

/* Adds a zeroed member of `size` bytes, which begins with its values, to a set. */
static void *add_member(UsageReport *report, GHashTable *set, const char *const *values, size_t size)
{
    const char **member = g_malloc0(size);
    for (Dimension d = 0; d < DIMENSION_COUNT; d++)
        member[d] = values[d] ? g_string_chunk_insert_const(report->texts, values[d]) : NULL;
    g_hash_table_add(set, member);
    count_text(report, values);
    return member;
}

static GArray *moves_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Move));
}

static Book *book_of(UsageReport *report, const char *team, const char *pool)
{
    const char *values[DIMENSION_COUNT] = {[BY_TEAM] = team, [BY_POOL] = pool};
    Book *book = g_hash_table_lookup(report->books, values);
    if (!book) {
        book = add_member(report, report->books, values, sizeof *book);
        book->starts = moves_new();
        book->ends = moves_new();
        book->guarantees = moves_new();
    }
    return book;
}

const Group *report_group_of(UsageReport *report, const char *const *all)
{
    const char *values[DIMENSION_COUNT];
    for (Dimension d = 0; d < DIMENSION_COUNT; d++)
        values[d] = report->plan->by[d] ? all[d] : NULL;
    Group *group = g_hash_table_lookup(report->groups, values);
    if (!group) {
        group = add_member(report, report->groups, values, sizeof *group);
        group->index = g_hash_table_size(report->groups);
    }
    return group;
}

static Share *share_of(UsageReport *report, const UsageInterval *interval)
{
    const ReportPlan *plan = report->plan;
    const char *values[DIMENSION_COUNT] = {interval->team, interval->pool,
                                           plan->by[BY_USER] || plan->only_user ? interval->user : NULL,
                                           interval->label};
    Share *share = g_hash_table_lookup(report->shares, values);
    if (!share) {
        share = add_member(report, report->shares, values, sizeof *share);
        share->book = book_of(report, interval->team, interval->pool);
        share->group = !plan->only_user || g_strcmp0(plan->only_user, interval->user) == 0
                           ? report_group_of(report, values)
                           : NULL;
    }
    return share;
}

ReportRow *report_row_of(UsageReport *report, Share *share, guint step)
{
    if (share->row && share->row->step == step)
        return share->row;
    void *cell = GSIZE_TO_POINTER((gsize)share->group->index * MAX_REPORT_STEPS + step);
    if (!(share->row = g_hash_table_lookup(report->cells, cell))) {
        share->row = g_memdup2(&(ReportRow){.step = step, .values = share->group->values}, sizeof(ReportRow));
        g_hash_table_insert(report->cells, cell, share->row);
        g_ptr_array_add(report->rows, share->row);
        count_text(report, share->row->values);
    }
    return share->row;
}

/* NULL if the time is outside the range. */
static ReportRow *row_at(UsageReport *report, Share *share, Time time)
{
    guint low = 0;
    guint high = report->plan->edges->len - 1;
    if (!share->group || time < report->from || time >= report_edge(report, high))
        return NULL;
    while (high - low > 1) {
        guint middle = (low + high) / 2;
        *(report_edge(report, middle) <= time ? &low : &high) = middle;
    }
    return report_row_of(report, share, low);
}

Span report_take_days(UsageReport *report, Span known)
{
    Span days = {MAX(known.from, (report->from + DAY - 1) / DAY * DAY),
                 MIN(known.to, report->to / DAY * DAY)};
    bool fits = report_has_guarantees(report->plan) && days.from < days.to;
    for (guint i = 1; i + 1 < report->plan->edges->len; i++)
        fits &= report_edge(report, i) % DAY == 0;
    return report->summed = fits ? days : (Span){0};
}

static bool is_summed(const UsageReport *report, Time time)
{
    return report->summed.from <= time && time < report->summed.to;
}

void report_add_day(UsageReport *report, Time day, const ReportRow *sums)
{
    ReportRow *row = row_at(
        report,
        share_of(report, &(UsageInterval){.team = sums->values[BY_TEAM], .pool = sums->values[BY_POOL]}),
        day);
    row->gpu_hours += sums->gpu_hours;
    row->borrowed_gpu_hours += sums->borrowed_gpu_hours;
    row->guaranteed_gpu_hours += sums->guaranteed_gpu_hours;
    row->cost += sums->cost;
    row->lost_gpu_hours += sums->lost_gpu_hours;
    row->preemptions += sums->preemptions;
    row->admissions += sums->admissions;
    row->total_wait += sums->total_wait;
    row->longest_wait = MAX(row->longest_wait, sums->longest_wait);
}

bool report_add_interval(UsageReport *report, const UsageInterval *interval)
{
    Share *share = share_of(report, interval);
    ReportRow *row = interval->waited == ABSENT || is_summed(report, interval->started)
                         ? NULL
                         : row_at(report, share, interval->started);
    if (row) {
        row->admissions++;
        row->total_wait += interval->waited;
        row->longest_wait = MAX(row->longest_wait, interval->waited);
    }
    if (interval->lost != ABSENT && !is_summed(report, interval->ended) &&
        (row = row_at(report, share, interval->ended))) {
        row->preemptions++;
        row->lost_gpu_hours += (double)interval->lost / MILLISECONDS_IN_HOUR;
    }
    Move start = {MAX(interval->started, report->from), interval->gpus, share};
    Move end = {MIN(interval->ended, report->to), -interval->gpus, share};
    if (start.time < end.time) {
        g_array_append_val(share->book->starts, start);
        g_array_append_val(share->book->ends, end);
    }
    return !report_is_too_long(report);
}

void report_add_rate_change(UsageReport *report, const RateChange *rate)
{
    GArray *moves = rate->team ? book_of(report, rate->team, rate->pool)->guarantees
                               : g_hash_table_lookup(report->prices, rate->pool);
    if (!moves)
        g_hash_table_insert(report->prices, g_strdup(rate->pool), moves = moves_new());
    g_array_append_vals(moves, &(Move){.time = rate->since, .amount = rate->value}, 1);
}

static int compare_rows(const void *left, const void *right)
{
    const ReportRow *one = *(const ReportRow *const *)left;
    const ReportRow *other = *(const ReportRow *const *)right;
    return one->step == other->step ? compare_values(one->values, other->values)
                                    : COMPARE(one->step, other->step);
}

const GPtrArray *report_rows(UsageReport *report)
{
    GHashTableIter each;
    void *book;
    for (g_hash_table_iter_init(&each, report->books); g_hash_table_iter_next(&each, &book, NULL);)
        report_sweep(report, book);
    if (report_is_too_long(report))
        return NULL;
    g_ptr_array_sort(report->rows, compare_rows);
    return report->rows;
}
