#include "report.h"

#include "bounds.h"

#define HOUR (3600.0 * SECOND)
#define PRICE_UNIT 1e6

/* What one row is about, in each step. */
typedef struct {
    const char *values[DIMENSION_COUNT];
    guint index;
} Group;

/* A team in a pool: borrowing is worked out for each. */
typedef struct {
    const char *values[DIMENSION_COUNT];
    GArray *starts; /* Move */
    GArray *ends;
    GArray *guarantees; /* Move, without a share */
} Book;

/* Sums over time from the range's start, for one GPU of a book. */
typedef struct {
    double time;
    double borrowed;
    double cost;
} Totals;

/* The part of a book that is one group's. */
typedef struct {
    const char *values[DIMENSION_COUNT];
    Book *book;
    const Group *group; /* NULL if the report leaves it out */
    ReportRow *row;     /* the last that it added to */
    int64_t gpus;
    Totals counted;
    bool listed;
} Share;

typedef struct {
    Time time;
    int64_t amount;
    Share *share;
} Move;

struct UsageReport {
    const ReportPlan *plan;
    Time from;
    Time to;
    Span summed; /* what is added by the day */
    GStringChunk *texts;
    GHashTable *shares; /* these three are sets, by their values */
    GHashTable *books;
    GHashTable *groups;
    GHashTable *prices; /* a pool → Move */
    GHashTable *cells;  /* group and step → ReportRow */
    GPtrArray *rows;
};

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

static Time edge(const UsageReport *report, guint index)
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
    report->from = edge(report, 0);
    report->to = MIN(edge(report, plan->edges->len - 1), plan->now);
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

static bool is_too_long(const UsageReport *report)
{
    return report->rows->len > MAX_REPORT_ROWS;
}

/* Adds a zeroed member of `size` bytes, which begins with its values, to a set. */
static void *add_member(UsageReport *report, GHashTable *set, const char *const *values, size_t size)
{
    const char **member = g_malloc0(size);
    for (Dimension d = 0; d < DIMENSION_COUNT; d++)
        member[d] = values[d] ? g_string_chunk_insert_const(report->texts, values[d]) : NULL;
    g_hash_table_add(set, member);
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

static const Group *group_of(UsageReport *report, const char *const *all)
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

static Share *share_of(UsageReport *report, const Stretch *stretch)
{
    const ReportPlan *plan = report->plan;
    const char *values[DIMENSION_COUNT] = {stretch->team, stretch->pool,
                                           plan->by[BY_USER] || plan->only_user ? stretch->user : NULL,
                                           stretch->label};
    Share *share = g_hash_table_lookup(report->shares, values);
    if (!share) {
        share = add_member(report, report->shares, values, sizeof *share);
        share->book = book_of(report, stretch->team, stretch->pool);
        share->group = !plan->only_user || g_strcmp0(plan->only_user, stretch->user) == 0
                           ? group_of(report, values)
                           : NULL;
    }
    return share;
}

static ReportRow *row_of(UsageReport *report, Share *share, guint step)
{
    if (share->row && share->row->step == step)
        return share->row;
    void *cell = GSIZE_TO_POINTER((gsize)share->group->index * MAX_REPORT_STEPS + step);
    if (!(share->row = g_hash_table_lookup(report->cells, cell))) {
        share->row = g_memdup2(&(ReportRow){.step = step, .values = share->group->values}, sizeof(ReportRow));
        g_hash_table_insert(report->cells, cell, share->row);
        g_ptr_array_add(report->rows, share->row);
    }
    return share->row;
}

/* NULL if the time is outside the range. */
static ReportRow *row_at(UsageReport *report, Share *share, Time time)
{
    guint low = 0;
    guint high = report->plan->edges->len - 1;
    if (!share->group || time < report->from || time >= edge(report, high))
        return NULL;
    while (high - low > 1) {
        guint middle = (low + high) / 2;
        *(edge(report, middle) <= time ? &low : &high) = middle;
    }
    return row_of(report, share, low);
}

Span report_take_days(UsageReport *report, Span known)
{
    Span days = {MAX(known.from, (report->from + DAY - 1) / DAY * DAY),
                 MIN(known.to, report->to / DAY * DAY)};
    bool fits = report_has_guarantees(report->plan) && days.from < days.to;
    for (guint i = 1; i + 1 < report->plan->edges->len; i++)
        fits &= edge(report, i) % DAY == 0;
    return report->summed = fits ? days : (Span){0};
}

static bool is_summed(const UsageReport *report, Time time)
{
    return report->summed.from <= time && time < report->summed.to;
}

void report_add_day(UsageReport *report, Time day, const ReportRow *sums)
{
    ReportRow *row = row_at(
        report, share_of(report, &(Stretch){.team = sums->values[BY_TEAM], .pool = sums->values[BY_POOL]}),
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

bool report_add_stretch(UsageReport *report, const Stretch *stretch)
{
    Share *share = share_of(report, stretch);
    ReportRow *row = stretch->waited == ABSENT || is_summed(report, stretch->started)
                         ? NULL
                         : row_at(report, share, stretch->started);
    if (row) {
        row->admissions++;
        row->total_wait += stretch->waited;
        row->longest_wait = MAX(row->longest_wait, stretch->waited);
    }
    if (stretch->lost != ABSENT && !is_summed(report, stretch->ended) &&
        (row = row_at(report, share, stretch->ended))) {
        row->preemptions++;
        row->lost_gpu_hours += (double)stretch->lost / HOUR;
    }
    Move start = {MAX(stretch->started, report->from), stretch->gpus, share};
    Move end = {MIN(stretch->ended, report->to), -stretch->gpus, share};
    if (start.time < end.time) {
        g_array_append_val(share->book->starts, start);
        g_array_append_val(share->book->ends, end);
    }
    return !is_too_long(report);
}

void report_add_term(UsageReport *report, const Term *term)
{
    GArray *moves = term->team ? book_of(report, term->team, term->pool)->guarantees
                               : g_hash_table_lookup(report->prices, term->pool);
    if (!moves)
        g_hash_table_insert(report->prices, g_strdup(term->pool), moves = moves_new());
    g_array_append_vals(moves, &(Move){.time = term->since, .amount = term->value}, 1);
}

typedef struct {
    const Move *next;
    const Move *end;
} Cursor;

static Cursor cursor_over(const GArray *moves)
{
    const Move *first = moves && moves->len ? (const Move *)(void *)moves->data : NULL;
    return (Cursor){first, first ? first + moves->len : NULL};
}

static Time next_time(const Cursor *cursor)
{
    return cursor->next == cursor->end ? NEVER : cursor->next->time;
}

/* One book's passage through the range. */
typedef struct {
    UsageReport *report;
    guint step;
    Time time;
    int64_t used;
    int64_t guaranteed;
    int64_t price;
    Totals totals;
    double guaranteed_in_step;
    GPtrArray *holders; /* the shares that have held anything in this step */
} Sweep;

static void advance(Sweep *sweep, Time until)
{
    const Span *summed = &sweep->report->summed;
    Time skipped = MAX(0, MIN(until, summed->to) - MAX(sweep->time, summed->from));
    double hours = (double)(until - sweep->time - skipped) / HOUR;
    sweep->time = until;
    sweep->totals.time += hours;
    sweep->totals.cost += hours * (double)sweep->price / PRICE_UNIT;
    if (sweep->used > sweep->guaranteed)
        sweep->totals.borrowed += hours * (double)(sweep->used - sweep->guaranteed) / (double)sweep->used;
    sweep->guaranteed_in_step += hours * (double)sweep->guaranteed / ONE_GPU;
}

/* Adds to its row what a share has held since it was last counted. */
static void count_share(Sweep *sweep, Share *share)
{
    if (share->gpus > 0 && share->group && sweep->totals.time > share->counted.time) {
        ReportRow *row = row_of(sweep->report, share, sweep->step);
        double gpus = (double)share->gpus / ONE_GPU;
        row->gpu_hours += gpus * (sweep->totals.time - share->counted.time);
        row->borrowed_gpu_hours += gpus * (sweep->totals.borrowed - share->counted.borrowed);
        row->cost += gpus * (sweep->totals.cost - share->counted.cost);
    }
    share->counted = sweep->totals;
}

static void take_moves(Sweep *sweep, Cursor *cursor)
{
    for (; cursor->next && next_time(cursor) <= sweep->time; cursor->next++) {
        Share *share = cursor->next->share;
        count_share(sweep, share);
        share->gpus += cursor->next->amount;
        sweep->used += cursor->next->amount;
        if (!share->listed)
            g_ptr_array_add(sweep->holders, share);
        share->listed = true;
    }
}

static void take_terms(const Sweep *sweep, Cursor *cursor, int64_t *value)
{
    for (; cursor->next && next_time(cursor) <= sweep->time; cursor->next++)
        *value = cursor->next->amount;
}

static void end_step(Sweep *sweep, Share *whole_book)
{
    for (guint i = sweep->holders->len; i-- > 0;) {
        Share *share = g_ptr_array_index(sweep->holders, i);
        count_share(sweep, share);
        if (!(share->listed = share->gpus > 0))
            g_ptr_array_remove_index_fast(sweep->holders, i);
    }
    if (sweep->guaranteed_in_step > 0 && whole_book->group)
        row_of(sweep->report, whole_book, sweep->step)->guaranteed_gpu_hours += sweep->guaranteed_in_step;
    sweep->guaranteed_in_step = 0;
    sweep->step++;
}

static int sooner(const void *left, const void *right)
{
    return COMPARE(((const Move *)left)->time, ((const Move *)right)->time);
}

static void sort_moves(GArray *moves)
{
    /* Stretches are stored as they end, so their ends are nearly always in order. */
    for (guint i = 1; i < moves->len; i++) {
        if (g_array_index(moves, Move, i).time < g_array_index(moves, Move, i - 1).time) {
            g_array_sort(moves, sooner);
            return;
        }
    }
}

static void sweep_book(void *data, G_GNUC_UNUSED void *same, void *whole)
{
    Book *book = data;
    UsageReport *report = whole;
    sort_moves(book->starts);
    sort_moves(book->ends);
    Cursor starts = cursor_over(book->starts);
    Cursor ends = cursor_over(book->ends);
    Cursor guarantees = cursor_over(book->guarantees);
    Cursor prices = cursor_over(g_hash_table_lookup(report->prices, book->values[BY_POOL]));
    Share whole_book = {.group = report_has_guarantees(report->plan) ? group_of(report, book->values) : NULL};
    g_autoptr(GPtrArray) holders = g_ptr_array_new();
    Sweep sweep = {report, .time = report->from, .holders = holders};
    while (sweep.time < report->to && !is_too_long(report)) {
        take_terms(&sweep, &guarantees, &sweep.guaranteed);
        take_terms(&sweep, &prices, &sweep.price);
        take_moves(&sweep, &starts);
        take_moves(&sweep, &ends);
        Time step_ends = MIN(edge(report, sweep.step + 1), report->to);
        Time move = MIN(next_time(&starts), next_time(&ends));
        Time term = MIN(next_time(&guarantees), next_time(&prices));
        advance(&sweep, MIN(step_ends, MIN(move, term)));
        if (sweep.time == step_ends)
            end_step(&sweep, &whole_book);
    }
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
    g_hash_table_foreach(report->books, sweep_book, report);
    if (is_too_long(report))
        return NULL;
    g_ptr_array_sort(report->rows, compare_rows);
    return report->rows;
}
